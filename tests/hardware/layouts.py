"""Debian's ROCm, mounted in each of the places where AMD puts its own. Each function gives
bubblewrap's arguments. Only the layout and the release's number are AMD's; the code is Debian's."""

import os
import shutil
import sys
from pathlib import Path

import pytest

RELEASE = "10.2.0"
USR = Path("/usr")
PROGRAMS = ["hipcc", "hipconfig", "hipify-perl", "rocminfo"]


def private_root(*mounts):
    """This machine's files, with no GPU and with nothing in /opt."""
    arguments = ["--dev", "/dev"]
    for path in Path("/").iterdir():
        if path.is_symlink():
            arguments += ["--symlink", path.readlink(), path]
        elif path.name not in ("dev", "opt", "sys"):
            arguments += ["--bind", path, path]
    return [*arguments, *mounts]


def rocm_in(prefix, scratch):
    if Path(shutil.which("hipcc")).resolve() != USR / "bin/hipcc":
        pytest.skip("this lays out Debian's ROCm, and the toolchain is another")
    (scratch / "version").write_text(f"{RELEASE}\n")
    mounts = ["--ro-bind", scratch / "version", prefix / ".info/version"]
    for path in [*USR.glob("lib/llvm-*"), USR / "share/hip", USR / "include/hip"]:
        mounts += ["--ro-bind", path, prefix / path.relative_to(USR)]
    mounts += ["--symlink", next(USR.glob("lib/llvm-*/lib/clang/*/amdgcn")), prefix / "amdgcn"]
    for library in USR.glob("lib/x86_64-linux-gnu/lib*.so*"):
        if library.name.startswith(("libamd", "libhip", "libhsa")):
            mounts += ["--symlink", library, prefix / "lib" / library.name]
    # What is under /usr is then hidden, so that nothing can work by finding it there.
    for program in PROGRAMS:
        mounts += ["--ro-bind", USR / "bin" / program, prefix / "bin" / program]
        mounts += ["--ro-bind", os.devnull, USR / "bin" / program]
    return private_root(*mounts, "--tmpfs", USR / "include/hip", "--ro-bind", "/sys", "/sys")


def on_path(folder):
    return ["--setenv", "PATH", f"{folder}:{os.environ['PATH']}"]


def packages_without_links(scratch):
    return rocm_in(Path("/opt/rocm/core-10.2"), scratch)


def packages(scratch):
    links = [
        ["--symlink", f"core-10.2/{name}", f"/opt/rocm/{name}"]
        for name in ["bin", "lib", "include"]
    ]
    return [*packages_without_links(scratch), *(word for link in links for word in link)]


def tarball(scratch):
    return [*rocm_in(Path("/opt/therock"), scratch), *on_path("/opt/therock/bin")]


def wheels(scratch):
    """A virtual environment, whose bin/ has a script for each program and no ROCm beside it."""
    venv = Path("/opt/venv")
    prefix = venv / f"lib/python3.{sys.version_info.minor}/site-packages/_rocm_sdk_devel"
    mounts = rocm_in(prefix, scratch)
    (scratch / "pyvenv.cfg").write_text("home = /usr/bin\n")
    mounts += ["--ro-bind", scratch / "pyvenv.cfg", venv / "pyvenv.cfg"]
    mounts += ["--symlink", sys.executable, venv / "bin/python3"]
    for program in [*PROGRAMS, "rocm-sdk"]:
        (scratch / program).write_text(f'#!/bin/sh\nexec {prefix}/bin/{program} "$@"\n')
        (scratch / program).chmod(0o755)
        mounts += ["--ro-bind", scratch / program, venv / "bin" / program]
    return [*mounts, *on_path(venv / "bin")]


LAYOUTS = {way.__name__: way for way in [packages, packages_without_links, tarball, wheels]}
