"""hipguide installed in each of the four ways, once for all tests."""

import shutil
import sys

import pytest
from projects import CHECKOUT, call


@pytest.fixture(scope="session", autouse=True)
def no_named_checkout():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("HIPGUIDE_ROOT", raising=False)
        yield


@pytest.fixture(scope="session")
def guide():
    """./guide, where it would go on with the build tree as it is, and download nothing."""
    if not (CHECKOUT / "build/toolchain").exists() or not shutil.which("hipcc"):
        pytest.skip("this needs ROCm, and a build tree that ./guide made")
    return CHECKOUT / "guide"


@pytest.fixture(scope="session")
def prefix(guide, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    call(guide, "install", "--prefix", "my tools", cwd=folder)
    return folder / "my tools"


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    made = call(CHECKOUT / "packaging/build", tmp_path_factory.mktemp("packages"))
    tarball, wheel, deb = sorted(made.stdout.splitlines())
    return {"tarball": tarball, "wheel": wheel, "deb": deb}


@pytest.fixture(scope="session", params=["prefix", "tarball", "deb", "wheel"])
def installed(request, tmp_path_factory):
    """A folder with bin/hipguide and share/."""
    if request.param == "prefix":
        return request.getfixturevalue("prefix")
    package = request.getfixturevalue("packages")[request.param]
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "tarball":
        call("tar", "-xf", package, "-C", folder, "--strip-components=1")
    elif request.param == "deb":
        call("dpkg-deb", "--extract", package, folder)
        return folder / "usr"
    else:
        call(sys.executable, "-m", "venv", "--without-pip", folder)
        pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
        call(*pip, "install", "--no-index", "--no-compile", package)
    return folder


@pytest.fixture(scope="session")
def sandbox():
    """The start of a command that has no network, and sees only what is bound after it."""
    command = ["bwrap", "--unshare-net", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    if not shutil.which("bwrap"):
        pytest.skip("there is no bubblewrap")
    trial = call("bwrap", "--ro-bind", "/", "/", *command[1:], "true", status=None)
    if trial.returncode != 0:
        pytest.skip(f"bubblewrap cannot start here: {trial.stderr}")
    return [*command, "--setenv", "HOME", "/nowhere"]
