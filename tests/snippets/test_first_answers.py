"""Where one message has several causes, or a path has several forms, the right case comes first."""

import pytest
from explain import samples

INVALID_IMAGE = "hipErrorInvalidImage: device kernel image is invalid"
REBUILD = "build/wrong-offload-arch"


def first(log):
    return samples.explain(log)[0]["id"]


@pytest.mark.parametrize(
    "log",
    [
        "hipErrorInvalidImage",
        f"torch.AcceleratorError: CUDA error: {INVALID_IMAGE}",
        f"jax.errors.JaxRuntimeError: INTERNAL: rocm_executor.cpp:12: {INVALID_IMAGE}",
        f"hipcc --offload-arch=gfx942 -c ops.hip\nRuntimeError: CUDA error: {INVALID_IMAGE}",
    ],
)
def test_a_wheel_without_kernels_is_not_told_to_rebuild(log):
    assert first(log) != REBUILD


def test_a_program_without_kernels_is():
    assert first(f"doubled.hip:12: {INVALID_IMAGE}") == REBUILD


@pytest.mark.parametrize(
    "rocm",
    [
        "/opt/rocm-7.2.0",
        "/opt/rocm/core-10.1",
        "/opt/venv/lib/python3.12/site-packages/_rocm_sdk_devel",
        "/sw/rocm-10.1",
        "/home/me/therock-tarball/install",
    ],
)
def test_rocm_is_known_in_each_of_its_places(rocm):
    mixed = (
        f"{rocm}/include/hip/amd_detail/hip_assert.h:88:6: error: redefinition of '__assertfail'\n"
        "/usr/include/hip/amd_detail/hip_assert.h:64:6: note: previous definition is here"
    )
    assert first(mixed) == "build/mixed-rocm-headers"
    host_compiler = (
        f"{rocm}/include/thrust/system/cuda/config.h:76:10: fatal error: "
        "cub/util_namespace.cuh: No such file or directory"
    )
    assert first(host_compiler) == "build/kernel-not-compiled-as-hip"


def test_a_script_that_calls_rocm_smi_is_sent_to_amd_smi():
    assert first("run.sh: line 4: rocm-smi: command not found") == "profiling/nvidia-smi-missing"
