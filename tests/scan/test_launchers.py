"""Launch scripts and job files, in the spellings that hide a command or a setting."""

import pytest
from scan.scanning import found

VENDOR = "if command -v amd-smi && test -d /opt/rocm; then\n  vendor=amd\nfi\n"
MODULE = "module load cuda/12.4\n"


@pytest.mark.parametrize(
    "text",
    [
        "{ dcgmi profile --pause; }",
        "pause() { dcgmi profile --pause; }",
        "true || { dcgmi profile --pause; exit 1; }",
        "if true; then dcgmi profile --pause; fi",
        "if false; then :; else dcgmi profile --pause; fi",
        "for i in 1 2; do dcgmi profile --pause; done",
    ],
)
def test_a_command_is_found_inside_a_compound_one(tmp_path, text):
    assert found(tmp_path, text, "job.sh") == [(1, "amdsmi")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (VENDOR + MODULE, [4]),
        (VENDOR + f'if [ -z "$vendor" ]; then\n{MODULE}fi\n' + MODULE, [7]),
        (VENDOR + f"case $vendor in\n*)\n{MODULE};;\nesac\n", []),
        (VENDOR + f"for_nvidia() {{\n{MODULE}}}\n" + MODULE, [7]),
        (VENDOR + '[ -z "$vendor" ] && ' + MODULE, []),
        (VENDOR.replace("vendor=amd", "exec ./amd.sh") + MODULE, []),
        (f"if true; then\n{MODULE}fi\n", [2]),
    ],
)
def test_a_branch_for_rocm_leaves_what_always_runs(tmp_path, text, lines):
    assert [line for line, _ in found(tmp_path, text, "job.sh")] == lines


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("env:\n- name: FI_PROVIDER\n  value: efa\n- name: FI_PROVIDER\n  value: verbs\n", [2]),
        ('env:\n  - name: "NCCL_NVLS_ENABLE"\n    value: "1"\nrun: nvidia-smi\n', [2, 4]),
        ("env: [{name: NCCL_SOCKET_IFNAME, value: ens5}]\n", [1]),
        ("env:\n- name: NVIDIA_VISIBLE_DEVICES\n  value: all\n", [2]),
    ],
)
def test_a_variable_of_kubernetes_is_a_setting(tmp_path, text, lines):
    assert [line for line, _ in found(tmp_path, text, "job.yaml")] == lines


def test_a_default_may_be_another_variables(tmp_path):
    text = "export NCCL_SOCKET_IFNAME=${IFNAME:-ens5}\n"
    assert found(tmp_path, text, "job.sh") == [(1, "socket-ifname")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f'job = f"""#!/bin/bash\n#SBATCH -N {{nodes}}\n{MODULE}"""\n', [3]),
        ('job = "#SBATCH -N 2\\n"\njob += "module load cuda/12.4\\n"\n', [2]),
        (f'def run():\n    """Such as:\n#!/bin/bash\n{MODULE}"""\n', []),
        (f'note = """First:\n{MODULE}"""\n', []),
    ],
)
def test_a_script_in_a_string_is_read(tmp_path, text, lines):
    assert [line for line, _ in found(tmp_path, text, "launch.py")] == lines


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("export GEMM_URL={}@c9f8\ndocker build --build-arg GEMM_URL .\n", [1]),
        ("url={}.git\ngit clone $url\n", [1]),
        ("export SEE={}/issues/1\n", []),
    ],
)
def test_a_repository_in_a_variable_is_a_dependency(tmp_path, text, lines):
    script = text.format("https://github.com/deepseek-ai/DeepGEMM")
    assert [line for line, _ in found(tmp_path, script, "image.sh")] == lines


def test_mambas_repository_is_not_condas_tool(tmp_path):
    text = "conda install mamba\npip install git+https://github.com/state-spaces/mamba.git\n"
    assert found(tmp_path, text, "image.sh") == [(2, "mamba")]


@pytest.mark.parametrize(
    "text",
    [
        'env = [EnvVar(name="NCCL_SOCKET_IFNAME", value="ib")]\n',
        'env = [{"name": "NCCL_SOCKET_IFNAME",\n "value": "ib"}]\n',
    ],
)
def test_a_launchers_pair_of_name_and_value_is_a_setting(tmp_path, text):
    assert found(tmp_path, text, "launch.py") == [(1, "socket-ifname")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("fp8:\n  fp8_recipe: mxfp8\n\n  enabled: false\nother:\n  fp8_recipe: mxfp8\n", [6]),
        ("fp8:\n  enabled: true\n  fp8_recipe: mxfp8\n", [3]),
        ("model:\n  enabled: false\n  fp8:\n    fp8_recipe: mxfp8\n", [4]),
        ("model:\n  log:\n    enabled: false\n  fp8_recipe: mxfp8\n", [4]),
    ],
)
def test_a_part_of_a_recipe_that_is_off_has_no_findings(tmp_path, text, lines):
    assert [line for line, _ in found(tmp_path, text, "recipe.yaml")] == lines


def test_a_comment_in_json_is_no_setting(tmp_path):
    text = '{"runArgs": [\n  //"--gpus=all",\n  "--gpus=all"\n]}\n'
    assert [line for line, _ in found(tmp_path, text, "devcontainer.json")] == [3]
