"""What the rest of a project says about whether a line needs a change."""

from pathlib import Path

import pytest
from scan.scanning import found, report, write

EXTENSION = {"setup.py": "from torch.utils.cpp_extension import CUDAExtension\n"}
ROOT = "template <typename T>\n__device__ T root(T x) {\n  return __fsqrt_rn(x);\n}\n"
CALL = "__global__ void k(float* x) { *x = root(*x); }\n"
WORKFLOW = "jobs:\n  unit:\n    runs-on: {}\n    steps:\n      - run: pip install torch\n"


def places(folder: Path, files: dict[str, str]) -> list[str]:
    write(folder, files)
    return [f"{one['file']}:{one['line']}" for one in report(folder)["findings"]]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"root.h": ROOT, "copy/root.h": ROOT, **EXTENSION}, []),
        ({"root.h": ROOT, "k.cu": CALL, **EXTENSION}, ["root.h:3"]),
        ({"root.h": ROOT + CALL, **EXTENSION}, ["root.h:3"]),
        ({"root.h": ROOT, "jit.py": f'source = """{CALL}"""\n', **EXTENSION}, ["root.h:3"]),
        ({"root.h": ROOT}, ["root.h:3"]),
    ],
)
def test_a_template_that_an_extension_never_uses_is_not_compiled(tmp_path, files, expected):
    assert places(tmp_path, files) == expected


def test_pytorch_converts_an_extensions_library_headers(tmp_path):
    sources = {"a.cu": "#include <cublas_v2.h>\n", "b.hip": "#include <hipblas.h>\n"}
    assert places(tmp_path, sources) == ["a.cu:1", "b.hip:1"]
    assert places(tmp_path, EXTENSION) == ["b.hip:1"]


def test_hip_takes_the_branch_from_before_cuda_9(tmp_path):
    text = "#if CUDA_VERSION >= 9000\na = __fsqrt_rn(x);\n#else\nb = __fsqrt_rn(x);\n#endif\n"
    assert found(tmp_path, text) == [(4, "fsqrt-rn-approximate")]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"ci.yml": WORKFLOW.format("ubuntu-latest")}, []),
        ({"ci.yml": WORKFLOW.format("self-hosted")}, ["ci.yml:5"]),
        ({"Dockerfile.xpu": "RUN pip install vllm\n", "train.py": ""}, []),
        ({"run_npu.sh": "export NCCL_NVLS_ENABLE=1\n", "train.py": ""}, []),
        ({"requirements-npu.txt": "xformers\n", "train.py": ""}, []),
        ({"docs/requirements.txt": "torch==2.9\n", "train.py": ""}, []),
        ({"install.sh": 'pip install "jax[tpu]"\n'}, []),
        ({"install.sh": "pip install torch==2.9 torch_npu==2.9\n"}, []),
        ({"prepare_cpu.sh": "IMAGE=nvcr.io/nvidia/nemo:25.04\n", "train.py": ""}, []),
        ({"requirements.txt": "vllm ; sys_platform == 'win32'\n"}, []),
    ],
)
def test_an_install_for_other_hardware_is_no_finding(tmp_path, files, expected):
    assert places(tmp_path, files) == expected


def test_a_list_that_installs_nothing_is_no_finding(tmp_path):
    text = '[project]\ndependencies = ["xformers"]\n[tool.mypy]\nmodule = ["xformers"]\n'
    assert found(tmp_path, text, "pyproject.toml") == [(2, "cuda-only-packages")]


def test_the_folder_that_holds_the_project_names_no_hardware(tmp_path):
    write(tmp_path, {"cpu/requirements.txt": "vllm\n", "cpu/train.py": ""})
    assert len(report(tmp_path, "cpu")["findings"]) == 1


def test_an_open_requirement_of_torch_is_reported_only_at_the_top(tmp_path):
    files = {
        "requirements.txt": "torch>=2.4\ntorchvision\n",
        "a/requirements.txt": "torch\n",
        "b/requirements.txt": "torch>=2.1,<2.2\n",
        "install.sh": "pip install torch torchvision\n",
    }
    assert sorted(places(tmp_path, files)) == [
        "b/requirements.txt:1",
        "install.sh:1",
        "requirements.txt:1",
    ]


@pytest.mark.parametrize(
    ("requirement", "code", "needs_change"),
    [
        ("pynvml", "import os", False),
        ("pynvml", "try:\n  import pynvml\nexcept ImportError:\n  pass", True),
        ("tensorflow", "import torch", False),
        ("tensorflow", "import os", True),
    ],
)
def test_a_package_that_never_reaches_the_gpu_is_no_finding(
    tmp_path, requirement, code, needs_change
):
    files = {"requirements.txt": requirement, "train.py": code}
    assert places(tmp_path, files) == ["requirements.txt:1"] * needs_change


def test_nvmls_install_is_reported_once(tmp_path):
    files = {
        "requirements.txt": "nvidia-ml-py\n",
        "docker/Dockerfile": "RUN pip install nvidia-ml-py\n",
        "train.py": "import pynvml\n",
    }
    assert places(tmp_path, files) == ["requirements.txt:1", "train.py:1"]


def test_a_package_beside_a_script_is_the_projects_own(tmp_path):
    files = {
        "moe/__init__.py": "",
        "moe/grouped_gemm/kernels/tune.py": "",
        "moe/time.py": "from grouped_gemm.kernels import tune\n",
    }
    assert places(tmp_path, files) == []


def test_an_extension_that_the_project_builds_is_its_own(tmp_path):
    assert places(tmp_path, {"optimizer.py": "import amp_C\n"}) == ["optimizer.py:1"]
    assert places(tmp_path, {"build.py": 'module = CUDAExtension(name="amp_C")\n'}) == []


def test_an_attention_that_transformers_loads_is_a_dependency(tmp_path):
    text = 'load(name, attn_implementation="flash_attention_2")\n'
    assert found(tmp_path, text, "model.py") == [(1, "flash-attn")]


def test_a_package_with_cuda_kernels_and_no_page_of_its_own_is_named(tmp_path):
    assert found(tmp_path, "numpy\nauto_gptq>=0.7\n", "requirements.txt") == [
        (2, "cuda-extensions")
    ]


def test_a_hazard_of_rays_needs_ray_somewhere(tmp_path):
    worker = 'class Worker: gpu = os.getenv("CUDA_VISIBLE_DEVICES")\n'
    assert places(tmp_path, {"worker.py": worker}) == []
    assert places(tmp_path, {"main.py": "import ray\n"}) == ["worker.py:1"]


def test_what_one_change_mends_is_said_once(tmp_path):
    script = "train --tensor-model-parallel-size 2\n"
    assert places(tmp_path, {"a/run.sh": script, "run.sh": script}) == ["run.sh:1"]


NVML = "import pynvml\npynvml.nvmlInit()\n"
INSTALL = "run: pip install torch --index-url https://download.pytorch.org/whl/cu128\n"


@pytest.mark.parametrize(
    ("name", "text", "other", "is_reported"),
    [
        (".github/ISSUE_TEMPLATE/bug.yml", "value: |\n  nvidia-smi\n", "train.py", False),
        ("job.yml", "value: |\n  nvidia-smi\n", "train.py", True),
        (".github/workflows/publish.yml", INSTALL, "train.py", False),
        (".github/workflows/gpu-tests.yml", INSTALL, "train.py", True),
        (".github/workflows/ci.yml", "runs-on: ubuntu-24.04\n" + INSTALL, "train.py", False),
        (".github/workflows/ci.yml", "runs-on: ubuntu-22.04-gpu\n" + INSTALL, "train.py", True),
        ("gpus/nvidia_gpu.py", NVML, "gpus/amd_gpu.py", False),
        ("gpus/cuda.py", NVML, "gpus/rocm.py", False),
        ("gpus/cuda.py", NVML, "gpus/cpu.py", True),
    ],
)
def test_a_file_that_a_port_leaves_alone_has_no_findings(tmp_path, name, text, other, is_reported):
    assert bool(places(tmp_path, {name: text, other: "x = 1\n"})) == is_reported
    assert report(tmp_path, name, other)["findings"]


@pytest.mark.parametrize(
    ("name", "text", "is_reported"),
    [
        ("run_npu.sh", "export NCCL_NVLS_ENABLE=1\n", True),
        ("requirements-cpu.txt", "xformers\n", True),
        ("docs/requirements.txt", "torch==2.9\n", True),
        ("requirements-rocm.txt", "torch==2.9\n", False),
    ],
)
def test_a_named_file_is_reported_unless_it_is_for_rocm(tmp_path, name, text, is_reported):
    assert places(tmp_path, {name: text, "train.py": ""}) == []
    assert bool(report(tmp_path, name, "train.py")["findings"]) == is_reported


@pytest.mark.parametrize("package", ["nvidia-cublas==13.1", "deep-gemm", "bitsandbytes==0.42.0"])
@pytest.mark.parametrize(
    ("marker", "count"),
    [
        ("platform_machine == 'aarch64'", 0),
        ("sys_platform == 'darwin' or sys_platform == 'win32'", 0),
        ("sys_platform == 'linux' or sys_platform == 'win32'", 1),
        ("platform_machine == 'aarch64' or platform_machine == 'x86_64'", 1),
    ],
)
def test_a_requirement_counts_if_its_marker_can_hold(tmp_path, package, marker, count):
    assert len(places(tmp_path, {"requirements.txt": f"{package} ; {marker}\n"})) == count
