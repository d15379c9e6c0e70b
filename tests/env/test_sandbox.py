"""Inside a root, a write is kept or it fails. This machine's own /usr stands for the root's."""

import shutil
from pathlib import Path

import pytest
from env.machine import LOAD
from hardware.layouts import private_root
from projects import call

pytestmark = pytest.mark.skipif(not shutil.which("bwrap"), reason="there is no bubblewrap")


def in_root(tmp_path, place, command, home="/home/ann", status=0):
    """Runs a command in a root, on a machine where `place` is the folder `tmp_path/kept`."""
    (tmp_path / "kept").mkdir(exist_ok=True)
    tops = [f"/{Path(path).parts[1]}" for path in ["/home", "/var", "/srv", "/run"]]
    fresh = [word for top in tops if Path(top).is_dir() for word in ["--tmpfs", top]]
    return call(
        "bwrap",
        *private_root("--dir", "/sys", *fresh, "--dir", "/var/lib/dpkg"),
        *["--bind", tmp_path / "kept", place, "--chdir", "/tmp", "--setenv", "HOME", home],
        *["--setenv", "HIPGUIDE_CACHE", tmp_path / "cache"],
        *["bash", "-c", f'{LOAD}\nin_root / sh -ec "$0"', command],
        status=status,
    )


@pytest.mark.parametrize(
    "place", ["/home/ann", "/home/bo", "/scratch", "/var/tmp", "/opt/data", "/dev/shm", "/srv/a b"]
)
def test_the_users_files_are_seen_and_kept(tmp_path, place):
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept/in").write_text("words")
    in_root(tmp_path, place, f"cp '{place}/in' '{place}/out'")
    assert (tmp_path / "kept/out").read_text() == "words"


def test_a_home_below_a_system_folder_is_kept(tmp_path):
    in_root(tmp_path, "/var/lib/jenkins", "echo words > ~/k", home="/var/lib/jenkins")
    assert (tmp_path / "kept/k").read_text() == "words\n"


@pytest.mark.parametrize(
    "path", ["/k", "/opt/k", "/var/k", "/var/lib/k", "/usr/local/k", "/usr/src/k", "/dev/k"]
)
def test_a_write_that_would_be_lost_fails(tmp_path, path):
    assert "Read-only" in in_root(tmp_path, "/opt/data", f"touch {path}", status=1).stderr


def test_another_rocm_is_hidden_from_the_roots_compiler(tmp_path):
    in_root(tmp_path, "/opt/rocm", "test ! -e /opt/rocm")
