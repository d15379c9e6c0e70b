"""seeds FUZZER FOLDER: writes the well-formed inputs from which a fuzzer starts."""

import gzip
import hashlib
import json
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

from scan.binary import formats


def binaries():
    flags = ["--offload-arch=gfx942", "--offload-device-only", "--no-gpu-bundle-output"]
    command = [
        "hipcc",
        "-w",
        "-nogpuinc",
        "-nogpulib",
        *flags,
        "-c",
        "tests/scan/binary/kernels.hip",
    ]
    yield subprocess.check_output([*command, "-o", "-"])
    code = formats.code_object("_Z1fPf", formats.END, vgpr_spill_count=1)
    bundle = formats.bundle("gfx942:xnack+", "amdgcnspirv", code=code)
    yield from [code, bundle, formats.nvidia_fat_binary(90)]
    yield from (formats.offload_binary("gfx942", code, version) for version in (1, 2))
    for method in ("zlib", "zstd"):
        yield from (formats.compressed(bundle, version, method) for version in (1, 2, 3))
    library = formats.library(bundle, formats.compressed(bundle))
    archive = formats.archive({"//": b"long.o/\n", "/0": library, "#1/4": b"b.o\0" + code})
    yield from [library, archive, formats.wheel({"a.so": library})]
    tar = formats.tar({"a.cu": b"__fsqrt_rn(x);", "a.so": library})
    yield from [tar, gzip.compress(tar, mtime=0), formats.zstd_frame(code)]
    yield formats.wheel({"a.a": archive}, zipfile.ZIP_STORED)
    yield formats.elf([("__CLANG_OFFLOAD_BUNDLE__hip-amdgcn-amd-amdhsa--gfx942", b"BC\xc0\xde")])


def logs():
    for manifest in sorted(Path("snippets").glob("*/*/case.toml")):
        text = "[rank0]: \x1b[31m" + tomllib.loads(manifest.read_text())["title"] + "\x1b[0m\r\n"
        yield text.encode()
    for path in sorted(Path("tests/explain").rglob("*.txt")):
        text = path.read_text(errors="replace")[-2000:]
        yield from [text.encode(), json.dumps({"log": text}).encode()]
    yield from [gzip.compress(text.encode(), mtime=0), text.encode("utf-16")]


def sources():
    for path in sorted(Path("snippets").glob("*/*/broken*")):
        if path.is_file():
            yield path.read_bytes()
    kernel = "__global__ void k() {\n  y = __fsqrt_rn(x);\n}\n"
    cells = ["%%writefile k.cu\n" + kernel, f"!nvcc k.cu\nsrc = f{kernel!r} + x + r'{{y}}'"]
    yield json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]}).encode()
    yield from [cells[1].encode(), f"cat > k.cu <<END\n{kernel}END\n".encode()]
    yield b"DIRC\0\0\0\2\0\0\0\1" + bytes(62) + b"a\0" + bytes(20)
    yield from (Path(name).read_bytes() for name in (".gitignore", "CMakeLists.txt"))


def sysfs():
    yield Path("tests/fuzz/sysfs.txt").read_bytes()


if __name__ == "__main__":
    fuzzer, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for seed in {each.__name__: each for each in (binaries, logs, sources, sysfs)}[fuzzer]():
        (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
