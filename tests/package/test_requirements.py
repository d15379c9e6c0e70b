"""What plain cmake and ctest say where something is missing."""

import os
import shutil

from projects import CHECKOUT, call

NEEDS = CHECKOUT / "tests/needs"


def test_configure_names_all_that_is_missing_at_once(tmp_path):
    nowhere = ["-DCMAKE_FIND_ROOT_PATH=/nowhere", "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"]
    cmake = [shutil.which("cmake"), "-S", CHECKOUT, "-B", tmp_path, "-G", "Ninja", *nowhere]
    message = " ".join(call(*cmake, env={"PATH": "/nowhere"}, status=1).stderr.split())
    assert message.count("CMake Error") == 1
    lacks, _, remedy = message.partition("sudo apt-get install")
    for name in ["g++ 13", "ninja", "python3", "RE2", "libarchive", "doctest"]:
        assert name in lacks
    assert "libre2-dev" in remedy and "./guide build" in remedy


def test_a_test_whose_tools_are_absent_is_skipped_and_says_why():
    needs = ["sh", "no-such-tool", "python:json", "python:no_such_module"]
    done = call(NEEDS, *needs, "--", "false", status=77)
    assert done.stdout == "not run: this machine lacks no-such-tool, Python's no_such_module\n"
    call(NEEDS, "sh", "python:json", "--", "false", status=1)


def test_a_test_finds_hipguide_and_rocm_without_guide(tmp_path):
    (tmp_path / "include/hip").mkdir(parents=True)
    (tmp_path / "include/hip/hip_version.h").write_text("#define HIP_VERSION_MAJOR 9\n")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/hipcc").touch(0o755)
    script = "echo $HIPGUIDE_ROCM; command -v hipcc; command -v hipguide"
    environment = {"PATH": os.defpath, "ROCM_PATH": str(tmp_path)}
    seen = call(NEEDS, "rocm", "--", "sh", "-c", script, env=environment).stdout.splitlines()
    assert seen == ["9", f"{tmp_path}/bin/hipcc", f"{CHECKOUT}/build/bin/hipguide"]
