"""Layer 5, on the real runtime of each ROCm."""

import os
import re
import shutil
from pathlib import Path

import pytest
from doctor.harness import HIPGUIDE, NODES, Report, examine, on_box, run, write_box
from doctor.layouts import real_runtime

PROBE = Path(HIPGUIDE).with_name("hipguide-probe")


@pytest.fixture
def three_cards(tmp_path):
    return write_box(tmp_path, text="cards.count = 3")


def test_one_copied_file_runs_a_kernel_on_each_gpu_and_changes_nothing(tmp_path, three_cards):
    alone = shutil.copy(HIPGUIDE, tmp_path)
    home = tmp_path / "home"
    home.mkdir()
    env = {"HOME": home, "TMPDIR": home, "ROCR_VISIBLE_DEVICES": "2,0"}
    report = Report(on_box(three_cards, alone, "doctor", "--json", env=env))
    assert report.findings == {}
    assert report["kernel"]["detail"] == "the right answer on 2 of 2 GPUs"
    assert list(home.iterdir()) == []
    if rocm := os.environ.get("HIPGUIDE_ROCM"):
        assert report.json["facts"]["hip_version"].startswith(rocm)


@pytest.mark.parametrize(
    ("fault", "cause"), [("flip", "wrong answer: element 127"), ("exit", "stopped with status 9")]
)
def test_the_gpu_that_fails_is_named(tmp_path, fault, cause):
    shim = tmp_path / "faulty.so"
    source = Path(__file__).with_name("faulty_gpu.cpp")
    run("c++", "-shared", "-fPIC", source, "-o", shim).check_returncode()
    command = f'LD_PRELOAD="{shim}:$LD_PRELOAD" exec "$0" doctor --json'
    box = write_box(tmp_path, text="cards.count = 2")
    report = Report(on_box(box, "sh", "-c", command, HIPGUIDE, env={"FAULT": fault}))
    assert report.findings == {"kernel": "fail"}
    assert f"on 1 of 2 GPUs; GPU 1 (0000:26:00.0): {cause}" in report["kernel"]["detail"]


def test_a_runtime_that_hangs_is_ended(tmp_path):
    source = 'extern "C" int pause(); extern "C" int hipRuntimeGetVersion() { return pause(); }\n'
    source += 'extern "C" void hipGetDeviceCount() {}'
    options = ("-shared", "-fPIC", "-x", "c++", "-", "-o", tmp_path / "libamdhip64.so.7")
    run("c++", *options, input=source).check_returncode()
    report = examine("mi300x", "--timeout", "2", kernel=True, env={"LD_LIBRARY_PATH": tmp_path})
    assert report.findings == {"runtime": "fail"}
    assert "gave no answer in 2 s" in report["runtime"]["detail"]


@pytest.mark.parametrize(
    "masks",
    [
        {"ROCR": "2, 0", "HIP": "1"},
        {"ROCR": "1,1,0"},
        {"ROCR": "gpu-51D0000000000002"},
        {"ROCR": ""},
        {"HIP": "2,2,0,7,1"},
        {"HIP": "1, 0"},
        {"HIP": "1", "CUDA": "0,2"},
        {"HIP": "", "CUDA": "0"},
        {"CUDA": "all"},
    ],
)
def test_masks_are_read_as_the_runtime_reads_them(three_cards, masks):
    env = {f"{name}_VISIBLE_DEVICES": value for name, value in masks.items()}
    # With no compiler, the helper lists the devices and runs nothing.
    listing = on_box(three_cards, PROBE, real_runtime(), "libc.so.6", env=env).stdout
    assert "probe: finished" in listing
    predicted = examine(three_cards, env=env)
    actual = re.findall(r"probe: device gfx942\S* (\S+)\.0", listing)
    assert predicted.json["facts"]["visible_gpus"] == str(len(actual))
    if predicted["visible-devices"]["status"] == "ok":
        assert re.findall(r"\d=(\S+) \(", predicted["visible-devices"]["detail"]) == actual


@pytest.mark.parametrize(("files", "status"), [({}, "fail"), ({"/.dockerenv": ""}, "warn")])
def test_a_card_that_the_driver_does_not_list_fails_only_the_host(tmp_path, files, status):
    box = write_box(tmp_path, "mi300x-8", f'remove = ["{NODES}/8"]', files)
    topology = examine(box)["topology"]
    assert (topology["status"], topology["detail"]) == (
        status,
        "the driver lists 7 GPUs for 8 cards",
    )


def test_the_helper_needs_only_glibc_2_34():
    dynamic = run("readelf", "--dynamic", "--version-info", "--wide", PROBE).stdout
    assert re.findall(r"NEEDED.*\[(.*)\]", dynamic) == ["libc.so.6"]
    versions = re.findall(r"Name: (\S+)", dynamic)
    assert versions
    for version in versions:
        assert re.fullmatch(r"GLIBC_2\.[\d.]+", version) and int(version.split(".")[1]) <= 34
