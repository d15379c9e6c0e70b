"""ROCm 10's three layouts, around the toolchain's own runtime.

The folders, links and names are those of ROCm/TheRock at 89553ce3: RELEASES.md, base/artifact.toml,
docs/packaging/python_packaging.md and amdrocm-core-postinst.j2. No ROCm 10 code runs.
"""

import os
import re
import shutil
from pathlib import Path

from doctor.harness import examine, run

HIP_OF_ROCM_10 = "7.15.26333-0000000"


def link_empty_library(path, *options):
    empty = (
        "-shared",
        "-nostdlib",
        "-Wl,--no-as-needed,-z,noexecstack",
        "-x",
        "assembler",
        "/dev/null",
    )
    run("c++", *empty, "-x", "none", *options, "-o", path).check_returncode()
    return path


def real_runtime():
    report = examine("mi300x")
    return (
        Path(re.search(r" in ([^;]+)", report["rocm"]["detail"])[1]) / report.json["facts"]["hip"]
    )


class Libraries:
    """The toolchain's ROCr and comgr, and a HIP and a hipRTC that load those and then its own."""

    def __init__(self, folder):
        self.folder = folder
        self.real_hip = real_runtime()
        pattern = r"(lib(?:hsa-runtime64|amd_comgr)\S+) => (\S+)"
        needed = re.findall(pattern, run("ldd", self.real_hip).stdout)
        self.needed = [Path(shutil.copy(path, folder / name)) for name, path in needed]
        for name in ("libamdhip64", "libhiprtc"):
            real = self.real_hip.with_name(self.real_hip.name.replace("libamdhip64", name))
            # Its soname is what the linker records, so the real one is loaded by its full path.
            pointer = link_empty_library(folder / "pointer", f"-Wl,-soname,{real}")
            link_empty_library(folder / name, "-Wl,-rpath,$ORIGIN", *self.needed, pointer)

    def fill(self, prefix, suffix, release):
        for folder in ("lib", "bin", ".info"):
            (prefix / folder).mkdir(parents=True, exist_ok=True)
        (prefix / ".info/version").write_text(f"{release}\n")
        (prefix / "bin/rocminfo").touch(0o755)
        for library in self.needed:
            os.link(library, prefix / "lib" / library.name)
        for name in ("libamdhip64", "libhiprtc"):
            os.link(self.folder / name, prefix / "lib" / f"{name}.so.{suffix}")

    def unpack_tarball(self, prefix, release="10.0.0", hip=HIP_OF_ROCM_10):
        self.fill(prefix, hip, release)
        for name in ("libamdhip64", "libhiprtc"):
            (prefix / f"lib/{name}.so.7").symlink_to(f"{name}.so.{hip}")
        return prefix

    def install_deb(self, opt, release="10.0.0", metapackage=False):
        core = self.unpack_tarball(opt / f"rocm/core-{release.rpartition('.')[0]}", release)
        links = {"core": core, "core-10": core, "bin": core / "bin", "lib": core / "lib"}
        for name, target in links.items() if metapackage else ():
            (opt / "rocm" / name).symlink_to(target)
        return core

    def install_wheel(self, site, release="10.0.0"):
        site.add("rocm_sdk_core", release, {"_rocm_sdk_core/__init__.py": ""})
        self.fill(site.folder / "_rocm_sdk_core", "7", release)
        return site.folder / "_rocm_sdk_core"

    def init_devel(self, site):
        """As `rocm-sdk init` does: hard links, under the full names too."""
        devel = self.unpack_tarball(site.folder / "_rocm_sdk_devel")
        (devel / "lib/libamdhip64.so").symlink_to("libamdhip64.so.7")
        return devel
