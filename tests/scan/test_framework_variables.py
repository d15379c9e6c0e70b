"""scan never tells a reader to give up a variable that a framework or AMD's own image relies on."""

import pytest
from scan.scanning import report, write

SPELLINGS = {
    "train.sh": "export {name}={value}\n",
    "Dockerfile": "ENV {name}={value}\n",
    "job.yaml": "ENV_VARS:\n  {name}: {value}\n",
    "launch.py": 'os.environ["{name}"] = "{value}"\n',
}


def findings_for(folder, name, value):
    write(folder, {file: text.format(name=name, value=value) for file, text in SPELLINGS.items()})
    return report(folder)["findings"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        # Megatron or PyTorch reads these itself, on ROCm too.
        ("CUDA_DEVICE_MAX_CONNECTIONS", "1"),
        ("CUDA_DEVICE_MAX_CONNECTIONS", "32"),
        ("CUDA_VISIBLE_DEVICES", "0,1"),
        ("PYTORCH_CUDA_ALLOC_CONF", "expandable_segments:True"),
        ("CUBLAS_WORKSPACE_CONFIG", ":4096:8"),
        ("NCCL_ALGO", "Ring"),
        ("NVTE_ALLOW_NONDETERMINISTIC_ALGO", "0"),
        # AMD's images set these.
        ("HSA_NO_SCRATCH_RECLAIM", "1"),
        ("HSA_ENABLE_IPC_MODE_LEGACY", "1"),
        ("GPU_MAX_HW_QUEUES", "2"),
    ],
)
def test_a_setting_that_is_right_on_rocm_is_no_finding(tmp_path, name, value):
    assert findings_for(tmp_path, name, value) == []


@pytest.mark.parametrize(
    ("line", "companion"),
    [
        ('os.environ["TORCH_CUDA_ARCH_LIST"] = "9.0"', "PYTORCH_ROCM_ARCH"),
        ('os.environ["CUDA_VISIBLE_DEVICES"] = str(rank)', "HIP_VISIBLE_DEVICES"),
    ],
)
def test_a_variable_that_needs_a_companion_is_kept_beside_it(tmp_path, line, companion):
    write(tmp_path, {"launch.py": f"{line}\n"})
    [finding] = report(tmp_path)["findings"]
    assert "keep it" in finding["message"]
    assert companion in finding["message"]

    write(tmp_path, {"launch.py": f'{line}\nos.environ["{companion}"] = value\n'})
    assert report(tmp_path)["findings"] == []
