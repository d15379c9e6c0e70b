"""pip install git+URL, with this machine's compiler and with one that does not suffice."""

import os
import shutil
import sys

import pytest
from projects import CHECKOUT, HIPGUIDE, call


@pytest.fixture
def origin(tmp_path):
    ignored = {CHECKOUT / name for name in ["build", ".git"]}
    return shutil.copytree(
        CHECKOUT,
        tmp_path / "origin",
        ignore=lambda parent, names: [x for x in names if CHECKOUT / parent / x in ignored],
    )


def pip_install(origin, status=0, **variables):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        call("git", "-C", origin, *arguments)
    venv = origin.with_name("venv")
    call(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", venv)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python"]
    options = ["--no-index", "--no-build-isolation", "--no-compile"]
    # The tree is then as deep in pip's clone as build/ is here, so the compiler cache has it all.
    options += ["--config-settings", "build-dir=."]
    variables |= {"TMPDIR": str(origin.parent), "CCACHE_BASEDIR": str(origin.parent)}
    url = f"git+{origin.as_uri()}"
    detached = {"status": status, "start_new_session": True}  # Or it writes to the terminal.
    done = call(*pip, "install", *options, url, env=os.environ | variables, **detached)
    return venv, done.stdout + done.stderr


def assert_works(venv):
    for verb in (["--version"], ["list"], ["sim", "--list-boxes"]):
        assert call(venv / "bin/hipguide", *verb, cwd="/").stdout == call(HIPGUIDE, *verb).stdout
    version = call(HIPGUIDE, "--version").stdout.split()[1]
    assert list(venv.glob(f"lib/*/*/hipguide-{version}.dist-info"))


@pytest.mark.skipif("CCACHE_DIR" not in os.environ, reason="this needs ./guide's compiler cache")
def test_the_machines_own_compiler_builds_it(origin):
    (origin / "guide").unlink()
    # scikit-build-core would call the compiler by another name, which the cache has not seen.
    assert_works(pip_install(origin, CXX="c++")[0])


def test_guide_builds_it_where_the_compiler_cannot(origin):
    stage = f'[ -n "$HIPGUIDE_OWN_TOOLCHAIN" ] && exec "{CHECKOUT}/packaging/stage" "$3"'
    (origin / "guide").write_text(f"#!/bin/sh\n{stage}\n")
    assert_works(pip_install(origin, CXX="false")[0])


def test_where_neither_can_it_says_what_to_install(origin):
    (origin / "guide").write_text("#!/bin/sh\necho 'bubblewrap cannot start' >&2; exit 2\n")
    output = " ".join(pip_install(origin, status=1, CXX="false")[1].split())
    assert "bubblewrap cannot start" in output
    assert "lacks: a C++20 compiler" in output
    assert output.count("sudo apt-get install g++ ") == 1
    assert "./guide build" not in output.replace("./guide builds", "")
