"""Which installed ROCm ./guide finds."""

import sys
import venv

import pytest
from projects import CHECKOUT

FOUND = 'find_installed_rocm; echo "$installed_rocm $installed_hip $installed_release"'


def install_rocm(machine, folder="rocm", hip=7, release="10.2.0"):
    machine.install(f"{folder}/bin/hipcc", f"echo the hipcc of {release}")
    machine.install(f"{folder}/include/hip/hip_version.h", f"#define HIP_VERSION_MAJOR {hip}")
    (machine.folder / folder / ".info").mkdir()
    (machine.folder / folder / ".info/version").write_text(f"{release}\n")
    return machine.folder / folder


@pytest.mark.parametrize(("hip", "release"), [(6, "6.4.3"), (7, "10.0.0"), (8, "11.0.0")])
def test_an_installed_rocm_is_used_and_nothing_is_downloaded(machine, hip, release):
    machine.environment["ROCM_PATH"] = str(install_rocm(machine, hip=hip, release=release))
    assert machine.run(f"find_installed_rocm; in_rocm {hip} hipcc") == f"the hipcc of {release}\n"
    assert machine.roots() == []


def test_of_packages_without_links_the_newest_is_used(machine):
    for release in ["7.14", "10.2", "10.10"]:
        newest = install_rocm(machine, f"rocm/core-{release}", release=f"{release}.0")
    machine.environment["ROCM_PATH"] = str(newest.parent)
    assert machine.run(FOUND) == f"{newest} 7 10\n"


def test_a_tarball_is_found_on_path(machine):
    prefix = install_rocm(machine, "a tarball")
    machine.environment["PATH"] = f"{prefix}/bin:{machine.environment['PATH']}"
    assert machine.run(FOUND) == f"{prefix} 7 10\n"


def test_wheels_are_found_without_unpacking_them(machine):
    venv.create(machine.folder / "venv", symlinks=True)
    packages = f"venv/lib/python3.{sys.version_info.minor}/site-packages"
    machine.install("venv/bin/rocm-sdk", 'touch "$CALLS"')
    machine.install("venv/bin/hipcc", "echo the hipcc of pip")
    machine.environment["PATH"] = f"{machine.folder}/venv/bin:{machine.environment['PATH']}"
    core = install_rocm(machine, f"{packages}/_rocm_sdk_core")
    assert machine.run(f"{FOUND}; in_rocm 7 hipcc") == f"{core} 7 10\nthe hipcc of pip\n"
    devel = install_rocm(machine, f"{packages}/_rocm_sdk_devel")
    assert machine.run(FOUND) == f"{devel} 7 10\n"
    assert not (machine.folder / "calls").exists()


def test_the_rocm_option_takes_the_release_and_not_hips_number(machine):
    machine.environment["ROCM_PATH"] = str(install_rocm(machine))
    machine.install("bin/bwrap", '[[ $* != *" -- hipcc" ]] || echo "the hipcc of Debian"')
    guide = f"'{CHECKOUT}/guide' --rocm"
    assert machine.run(f"{guide} 10 exec hipcc") == "the hipcc of 10.2.0\n"
    assert machine.run(f"{guide} 7 exec hipcc").endswith("the hipcc of Debian\n")
    assert "major version (10), not '9'" in machine.run(f"{guide} 9 exec hipcc", status=2)


def test_a_rocm_from_before_mi300x_is_passed_over(machine):
    machine.environment["ROCM_PATH"] = str(install_rocm(machine, hip=5, release="5.7.1"))
    output = machine.run('find_installed_rocm; [[ $installed_rocm != "$ROCM_PATH" ]]')
    assert "MI300X needs ROCm 6" in output


def test_a_wrong_rocm_path_is_an_error(machine):
    machine.environment["ROCM_PATH"] = str(machine.folder)
    assert "no bin/hipcc" in machine.run("find_installed_rocm", status=2)


def test_an_installed_rocm_can_be_ignored(machine):
    machine.environment.update(ROCM_PATH=str(install_rocm(machine)), HIPGUIDE_OWN_TOOLCHAIN="1")
    assert machine.run(FOUND).strip() == ""
