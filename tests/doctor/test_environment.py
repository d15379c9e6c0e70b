"""Layers 3 and 4, without starting the runtime."""

import re
import sys

import pytest
from doctor.harness import PROJECT, copy_box, examine, examine_files, on_box, run, write_box

RDMA = {"/sys/class/infiniband/bnxt_re0/node_type": "", "/sys/class/net/eth0/mtu": ""}


@pytest.fixture(scope="module")
def eight_cards(tmp_path_factory):
    return copy_box("mi300x-8", tmp_path_factory.mktemp("box") / "root")


@pytest.mark.parametrize(
    ("env", "findings"),
    [
        ({"HIP_VISIBLE_DEVICES": "3,1"}, {}),
        ({"HIP_VISIBLE_DEVICES": "0,9,1"}, {"visible-devices": "warn"}),
        ({"HIP_VISIBLE_DEVICES": "0", "CUDA_VISIBLE_DEVICES": "1"}, {"visible-devices": "warn"}),
        ({"ROCR_VISIBLE_DEVICES": "1", "HIP_VISIBLE_DEVICES": "1"}, {"visible-devices": "fail"}),
        ({"GPU_DEVICE_ORDINAL": "1"}, {"visible-devices": "warn"}),
        ({"HSA_OVERRIDE_GFX_VERSION": "9.4.2"}, {"gfx-override": "warn"}),
        ({"HSA_OVERRIDE_GFX_VERSION": "9.4.0"}, {"gfx-override": "fail"}),
        ({"HSA_OVERRIDE_GFX_VERSION": '"10.3.0"'}, {"gfx-override": "fail"}),
        ({"HSA_OVERRIDE_GFX_VERSION_2": "11.0.0"}, {"gfx-override": "fail"}),
        ({"HSA_XNACK": "1"}, {"xnack": "warn"}),
        ({"CUDA_HOME": "/usr/local/cuda"}, {}),
        ({"TORCH_CUDA_ARCH_LIST": "9.0"}, {"cuda-settings": "warn"}),
        ({"TORCH_CUDA_ARCH_LIST": "9.0", "PYTORCH_ROCM_ARCH": "gfx942"}, {}),
        ({"HIP_PLATFORM": "nvidia"}, {"cuda-settings": "warn"}),
        ({"HSA_ENABLE_IPC_MODE_LEGACY": "1"}, {}),
        ({"CUDA_LAUNCH_BLOCKING": "0"}, {}),
        ({"NCCL_IB_DISABLE": "1"}, {}),
        ({"AMD_SERIALIZE_KERNEL": "3"}, {"debug-switches": "warn"}),
        ({"AMD_SERIALIZE_KERNEL": "0"}, {}),
        ({"ROCM_PATH": "/no/such/rocm"}, {"rocm": "warn"}),
    ],
)
def test_variables(eight_cards, env, findings):
    assert examine_files(eight_cards, env=env).findings == findings


def test_the_settings_of_amds_training_recipes_pass(eight_cards):
    env = {
        "CUDA_DEVICE_MAX_CONNECTIONS": "1",
        "GPU_MAX_HW_QUEUES": "2",
        "HIP_VISIBLE_DEVICES": "0,1,2,3,4,5,6,7",
        "HSA_NO_SCRATCH_RECLAIM": "1",
        "NCCL_IB_HCA": "",
    }
    assert examine_files(eight_cards, env=env).findings == {}
    leftovers = examine_files(eight_cards, env=env | {"TORCH_CUDA_ARCH_LIST": "9.0"})
    fixes = [check["fix"] for check in leftovers.values()]
    assert [fix for fix in fixes if re.search("MAX_CONNECTIONS|SCRATCH_RECLAIM", fix)] == []


def test_new_firmware_is_no_reason_to_reclaim_scratch(eight_cards):
    assert "advises HSA_NO_SCRATCH_RECLAIM=1" in examine_files(eight_cards)["firmware"]["detail"]


@pytest.mark.parametrize("value", ["0", "1"])
def test_tf32_is_turned_off_in_the_program(eight_cards, value):
    env = {"NVIDIA_TF32_OVERRIDE": value, "HIPBLASLT_ALLOW_TF32": "0"}
    check = examine_files(eight_cards, env=env)["cuda-settings"]
    assert check["id"] == "pytorch/tf32-differs"
    assert ("allow_tf32 = False" in check["fix"]) == (value == "0")
    assert "HIPBLASLT" not in str(check)


def after_fix(root, check, env):
    """The variables and the report of a shell into which the check's commands were pasted."""
    commands = re.findall("`(.*?)`", examine_files(root, env=env)[check]["fix"])
    shell = run("sh", "-c", "; ".join([*commands, "env"]), env=env)
    variables = dict(line.split("=", 1) for line in shell.stdout.splitlines())
    return variables, examine_files(root, env=variables)


def masks(**values):
    return {f"{name}_VISIBLE_DEVICES": value for name, value in values.items()}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (masks(ROCR="4,5", HIP="4,5"), masks(HIP="4,5")),
        (masks(ROCR="3", CUDA="3"), masks(HIP="3")),
        (masks(HIP="9", CUDA="9"), {}),
        (masks(ROCR="9"), {}),
        (masks(HIP="2", CUDA="1"), masks(HIP="2")),
        ({"GPU_DEVICE_ORDINAL": "6"}, masks(HIP="6")),
    ],
)
def test_the_fix_of_a_mask_works_and_suits_ray(eight_cards, before, after):
    variables, report = after_fix(eight_cards, "visible-devices", before)
    assert {name: value for name, value in variables.items() if "_VISIBLE_" in name} == after
    assert report.findings == {}


def test_the_fix_of_a_list_of_targets_keeps_a_list(eight_cards):
    variables, report = after_fix(eight_cards, "cuda-settings", {"TORCH_CUDA_ARCH_LIST": "9.0"})
    assert (variables["PYTORCH_ROCM_ARCH"], report.findings) == ("gfx942", {})


@pytest.mark.parametrize("env", [{}, masks(ROCR="1,0"), masks(HIP="1,0"), masks(CUDA="0,1")])
def test_the_fix_for_an_integrated_gpu_replaces_every_mask(tmp_path, env):
    root = copy_box(PROJECT / "snippets/machine/igpu-enumerated/with-igpu.toml", tmp_path / "root")
    variables, report = after_fix(root, "mixed-targets", env)
    assert report.findings == {}
    assert report["visible-devices"]["detail"].endswith("are 0=0000:26:00 (node-2, renderD136)")
    assert variables.items() >= masks(ROCR="1", HIP="0").items()


@pytest.mark.parametrize(("env", "status"), [(masks(ROCR="3"), "warn"), (masks(HIP="3"), "ok")])
def test_ray_needs_hips_mask(tmp_path, eight_cards, env, status):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path).check_returncode()
    package = next(tmp_path.glob("lib/*/site-packages")) / "ray-2.61.0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: ray\nVersion: 2.61.0\n")
    report = examine_files(eight_cards, "--python", tmp_path / "bin/python", env=env)
    assert report["visible-devices"]["status"] == status


@pytest.mark.parametrize("value", ["", "9.4.2 ", "9.4.2.", "0x9.4.2", "64.0.0", " 9.4.2"])
def test_an_override_fails_just_when_it_stops_the_runtime(value):
    env = {"HSA_OVERRIDE_GFX_VERSION": value}
    starts = "gfx942" in on_box("mi300x", "rocminfo", env=env).stdout
    assert starts == (value == " 9.4.2")
    assert examine("mi300x", env=env).findings == {"gfx-override": "warn" if starts else "fail"}


def test_nodes_are_numbered_as_the_runtime_numbers_them(tmp_path):
    """It skips those that it cannot open, so the second card here is node 1."""
    text = 'cards.count = 3\ndevices.renderD128 = "absent"'
    box = write_box(tmp_path, text=text, files={"/.dockerenv": ""})
    env = {"ROCR_VISIBLE_DEVICES": "1", "HSA_OVERRIDE_GFX_VERSION_2": "9.0.10"}
    listing = on_box(box, "rocminfo", env=env).stdout
    assert re.findall(r"Name: +(gfx\w+)", listing) == ["gfx90a"]
    report = examine(box, env=env)
    assert report.findings == {"gfx-override": "fail"}
    assert re.findall(r"Internal Node ID: +(\d+)", listing) == ["0", "2"]
    assert "0=0000:46:00 (node-2, renderD144)" in report["visible-devices"]["detail"]


@pytest.mark.parametrize(("version", "status"), [("11.0.0", "warn"), ("10.3.0", "fail")])
def test_a_radeon_may_borrow_only_from_a_sibling(version, status):
    report = examine("unsupported-gpu", env={"HSA_OVERRIDE_GFX_VERSION": version})
    assert report["gfx-override"]["status"] == status


@pytest.mark.parametrize(
    ("name", "value", "status"),
    [
        ("NCCL_IB_HCA", "mlx5_0,mlx5_1", "warn"),
        ("NCCL_IB_HCA", "mlx5,bnxt_re", "ok"),
        ("NCCL_IB_HCA", "=bnxt_re0:1", "ok"),
        ("NCCL_IB_HCA", "=bnxt_re", "warn"),
        ("NCCL_IB_HCA", "^mlx5", "ok"),
        ("NCCL_SOCKET_IFNAME", "ib0", "warn"),
        ("NCCL_SOCKET_IFNAME", "eth", "ok"),
    ],
)
def test_network_names_must_exist(tmp_path, name, value, status):
    report = examine(write_box(tmp_path, files=RDMA), env={name: value})
    assert report["nccl-settings"]["status"] == status


def test_old_firmware_is_accepted_with_its_workaround(tmp_path):
    box = write_box(tmp_path, text="properties.fw_version = 150")
    assert examine(box, env={"HSA_NO_SCRATCH_RECLAIM": "1"}).findings == {}


def library(path, *needs):
    """An empty library: the loader's search is all that these checks use."""
    path.parent.mkdir(exist_ok=True)
    options = ("-shared", "-nostdlib", f"-Wl,-soname,{path.name},--no-as-needed")
    run("c++", *options, "-o", path, *needs, "-x", "assembler", "/dev/null").check_returncode()
    return path


@pytest.mark.parametrize(
    ("hip", "driver", "findings"),
    [
        ("7.2.1", "6.8.5", {"driver-skew": "warn"}),
        ("7.0.2", "6.8.5", {}),
        ("6.1.0", "6.16.13", {"driver-skew": "warn"}),
        ("7.14.0", "6.16.13", {}),
        ("7.14.0", "6.10.5", {"driver-skew": "warn"}),
        ("5.7.1", "6.7.0", {"rocm": "fail"}),
    ],
)
def test_versions(tmp_path, hip, driver, findings):
    runtime = library(tmp_path / "lib" / f"libamdhip64.so.{hip}")
    box = write_box(tmp_path, text=f'driver.version = "{driver}"')
    assert examine(box, env={"LD_LIBRARY_PATH": runtime.parent}).findings == findings


def test_libraries_from_two_installs_or_none(tmp_path):
    hsa = library(tmp_path / "old" / "libhsa-runtime64.so.9")
    hip = library(tmp_path / "new rocm" / "libamdhip64.so.7.2.0", hsa)
    mixed = examine("mi300x", env={"LD_LIBRARY_PATH": f"{hip.parent}:{hsa.parent}"})
    assert mixed.findings == {"libraries": "warn"}
    assert str(hsa) in mixed["libraries"]["detail"]
    missing = examine("mi300x", env={"LD_LIBRARY_PATH": hip.parent})
    assert missing.findings == {"libraries": "fail"}
    assert "libhsa-runtime64.so.9: not found" in missing["libraries"]["detail"]


def test_a_damaged_runtime_is_the_fault_of_the_image(tmp_path):
    (tmp_path / "libamdhip64.so.7").write_text("not a library")
    box = write_box(tmp_path, files={"/.dockerenv": ""})
    report = examine(box, env={"LD_LIBRARY_PATH": tmp_path})
    assert report.findings == {"libraries": "fail"}
    assert report["libraries"]["fault"] == "image"
