"""Layer 3 on ROCm 10's layouts: which runtime is examined, and which release it is."""

import os

import pytest
from doctor.harness import HIPGUIDE, examine, on_box, write_box
from doctor.layouts import link_empty_library
from doctor.wheels import Site


def on_path(*folders):
    return {"PATH": ":".join([*map(str, folders), os.environ["PATH"]])}


def assert_healthy(report, prefix, release="10.0.0"):
    assert report.findings == {}
    assert report["rocm"]["detail"] == f"ROCm {release} in {prefix}/lib"
    assert report.json["facts"]["rocm"] == release


@pytest.mark.parametrize("metapackage", [False, True])
def test_packages(libraries, opt, image, metapackage):
    core = libraries.install_deb(opt, metapackage=metapackage)
    report = examine(image, kernel=not metapackage)
    assert_healthy(report, core)
    assert metapackage or report["kernel"]["detail"] == "the right answer on 1 of 1 GPU"


@pytest.mark.parametrize(("linked", "first"), [(None, "10.10.0"), ("10.2.0", "10.2.0")])
def test_the_linked_packages_come_first_and_then_the_newest(libraries, opt, image, linked, first):
    for release in ("7.14.0", "10.2.0", "10.10.0"):
        libraries.install_deb(opt, release, metapackage=release == linked)
    report = examine(image)
    assert report.json["facts"]["rocm"] == first
    assert report["rocm"]["detail"].count("ROCm ") == 3


@pytest.mark.parametrize(
    "env",
    [
        {"ROCM_PATH": "/opt/therock"},
        {"LD_LIBRARY_PATH": "/opt/therock/lib"},
        on_path("/opt/therock/bin/"),
    ],
    ids=lambda env: next(iter(env)),
)
def test_a_tarball(libraries, opt, image, env):
    prefix = libraries.unpack_tarball(opt / "therock")
    assert_healthy(examine(image, env=env), prefix)


@pytest.mark.parametrize("framework", ["torch", "jax", None])
def test_wheels(libraries, site, image, framework):
    core = libraries.install_wheel(site)
    if framework == "torch":
        site.add_split_torch("gfx942")
    if framework == "jax":
        site.add_jax()
    assert_healthy(examine(image, "--python", "/opt/venv/bin/python3"), core)
    report = examine(image, kernel=not framework, env=on_path("/opt/venv/bin"))
    assert_healthy(report, core)
    assert framework or report["kernel"]["detail"] == "the right answer on 1 of 1 GPU"


def test_the_core_and_devel_wheels_are_one_install(libraries, site, image):
    """The variables are those of AMD's Primus image."""
    core = libraries.install_wheel(site)
    devel = libraries.init_devel(site)
    site.add_split_torch("gfx942")
    env = {"ROCM_PATH": devel, "LD_LIBRARY_PATH": devel / "lib"}
    env |= on_path(devel / "bin", site.python.parent)
    assert_healthy(site.examine(image, env=env), core)
    assert_healthy(examine(image, env=env), devel)


def test_the_environment_on_path_comes_before_the_systems_rocm(libraries, opt, site, image):
    libraries.install_deb(opt, "10.1.0", metapackage=True)
    libraries.install_wheel(site, "10.2.0a20261101")
    assert examine(image).json["facts"]["rocm"] == "10.1.0"
    assert examine(image, env=on_path("/opt/venv/bin")).json["facts"]["rocm"] == "10.2.0a20261101"


def test_a_named_interpreter_gets_no_other_environments_rocm(libraries, opt, site, image):
    core = libraries.install_deb(opt)
    libraries.install_wheel(Site(opt / "conda"), "10.1.0")
    site.add_jax()
    assert_healthy(site.examine(image, env=on_path("/opt/conda/bin")), core)


def test_the_runtime_inside_an_older_torch_is_found_on_path(site, image):
    site.add_torch("2.9.1+rocm6.4", hip="6.4.43484")
    (site.folder / "torch/lib").mkdir()
    link_empty_library(site.folder / "torch/lib/libamdhip64.so")
    assert_healthy(examine(image, env=on_path("/opt/venv/bin")), site.folder / "torch", "6.4")


def test_libraries_of_another_release_are_mixed(libraries, opt, site, image):
    libraries.install_wheel(site)
    same = libraries.install_deb(opt, "10.0.0")
    other = libraries.install_deb(opt, "10.1.0")
    assert site.examine(image, env={"LD_LIBRARY_PATH": same / "lib"}).findings == {}
    report = site.examine(image, env={"LD_LIBRARY_PATH": "/opt/rocm/core-10.1/lib"})
    assert report.findings == {"libraries": "warn"}
    assert f"{other}/lib/libhsa-runtime64" in report["libraries"]["detail"]


@pytest.mark.parametrize(
    ("hip", "recorded", "release"),
    [
        ("7.2.53150", "7.11.0", "7.11.0"),
        ("6.4.60401", "6.4.1-83", "6.4.1"),
        ("7.14.60850", "", "7.14"),
        ("7.15.26333", "", "10.0"),
        ("7.17.1", "", "10.2"),
        ("8.0.1", "", "unknown"),
        ("7", "", "unknown"),
    ],
)
def test_the_release_is_not_hips_number(libraries, opt, image, hip, recorded, release):
    libraries.fill(opt / "rocm", hip, recorded)
    assert examine(image).json["facts"]["rocm"] == release


@pytest.mark.parametrize(
    ("release", "driver", "fault", "advice"),
    [
        ("10.0.0", "6.12.12", "host", "30.10"),
        ("10.0.0", "6.14.14", "", ""),
        ("10.1.0", "6.12.12", "host", "30.10"),
        ("10.2.0", "6.14.14", "host", "30.30"),
        ("10.2.0", "6.16.6", "host", "30.30"),
        ("10.2.0", "6.16.13", "", ""),
        ("10.2.0", "7.1.9.31600000", "", ""),
        ("10.3.0", "6.16.6", "host", "30.30"),
        ("10.2.0", "", "", ""),
        ("7.9.0", "6.12.12", "host", "30.10"),
        ("7.14.0", "6.14.14", "", ""),
        ("7.2.4", "6.12.12", "", ""),
        ("7.2.4", "6.19.14.31400000", "", ""),
        ("6.2.4", "6.19.14.31400000", "image", "ROCm 10"),
    ],
)
def test_drivers(libraries, tmp_path, opt, release, driver, fault, advice):
    libraries.fill(opt / "rocm", "7", release)
    text = f'opt = "opt"\ndriver.version = "{driver}"'
    skew = examine(write_box(tmp_path, text=text, files={"/.dockerenv": ""}))["driver-skew"]
    assert (skew["status"], skew["fault"]) == ("warn" if fault else "ok", fault)
    assert advice in skew["fix"]


def test_a_box_with_its_own_opt_hides_the_real_rocm(image):
    assert examine(image).findings == {"rocm": "fail"}


def test_a_boxs_files_can_stage_an_install(tmp_path):
    files = {"/opt/rocm/core-10.1/lib/libamdhip64.so.7": "cut short"}
    report = examine(write_box(tmp_path, files=files))
    assert report.json["facts"]["rocm"] == "10.1"
    assert report.findings == {"libraries": "fail"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('opt = "nowhere"', "'opt' must name a folder"),
        ('opt = "opt"\nremove = ["/opt/kept"]', "cannot also change /opt/kept"),
        ('opt = "opt"', ""),
    ],
)
def test_the_folder_of_opt_is_never_changed(tmp_path, opt, text, cause):
    (opt / "kept").touch()
    result = on_box(write_box(tmp_path, text=text), HIPGUIDE, "--version")
    assert result.returncode == (2 if cause else 0)
    assert cause in result.stderr
    assert os.listdir(opt) == ["kept"]
