"""Kernels through torch and JAX. Stand-ins for both launch real code objects on the simulator."""

import pytest
from doctor.harness import run, write_box
from doctor.wheels import STAND_INS


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    """A code object by its target."""
    folder = tmp_path_factory.mktemp("code")
    for target in ("gfx942", "gfx90a"):
        options = ("--cuda-device-only", f"--offload-arch={target}", "-o", folder / target)
        run("hipcc", "-c", *options, STAND_INS / "multiply.hip").check_returncode()
    return folder


@pytest.fixture
def launch(libraries, site, code, tmp_path):
    libraries.install_wheel(site)

    def examine(framework, *options, cards=1, target="gfx942", kernel=True, **env):
        site.make_launch(framework, code / target)
        text = f'opt = "opt"\ndriver.version = "6.16.13"\ncards.count = {cards}'
        env["STAND_IN_HIP"] = libraries.real_hip
        return site.examine(write_box(tmp_path, text=text), *options, kernel=kernel, env=env)

    return examine


def test_both_frameworks_launch_on_every_gpu(site, code, launch):
    site.add_split_torch("gfx942")
    site.add_jax()
    site.make_launch("jax", code / "gfx942")
    report = launch("torch", cards=2, XLA_PYTHON_CLIENT_PREALLOCATE="true")
    assert report.findings == {}
    assert report["torch-kernel"]["detail"] == "torch gave the right answer on 2 of 2 GPUs"
    assert report["jax-kernel"]["detail"] == "JAX gave the right answer on 2 of 2 GPUs"


def test_a_torch_that_names_gfx942_and_has_no_kernels_for_it(site, launch):
    site.add_split_torch("gfx942")
    report = launch("torch", target="gfx90a")
    assert report.findings == {"torch-kernel": "fail"}
    check = report["torch-kernel"]
    assert "0 of 1 GPU; GPU 0: RuntimeError: HIP error: " in check["detail"]
    assert "debugging" not in check["detail"]
    assert "`pip install 'torch[device-gfx942]==2.13.0+rocm10.0.0'`" in check["fix"]
    assert check["id"] == "dependencies/device-wheel-missing"
    # ROCm 6 says only "invalid argument".
    assert check["fix"].startswith("`pip") == ("kernel image" in check["detail"])


@pytest.mark.parametrize(
    ("framework", "fault", "detail"),
    [
        ("torch", "flip", "1 of 2 GPUs; GPU 1: ArithmeticError: wrong answer: element 127"),
        ("torch", "crash", "1 of 2 GPUs; GPU 1: it stopped with status 137"),
        ("torch", "blas", "0 of 2 GPUs; GPU 0: RuntimeError: CUDA error: HIPBLAS_STATUS"),
        ("jax", "flip", "1 of 2 GPUs; GPU 1: ArithmeticError: wrong answer: element 127"),
    ],
)
def test_the_gpu_that_fails_is_named(site, launch, framework, fault, detail):
    site.add_jax() if framework == "jax" else site.add_split_torch("gfx942")
    report = launch(framework, cards=2, FAULT=fault)
    assert report.findings == {f"{framework}-kernel": "fail"}
    assert detail in report[f"{framework}-kernel"]["detail"]


def test_a_launch_that_hangs_is_ended(site, launch):
    site.add_jax()
    # With no compiler, the steps before it are far inside the limit.
    (site.folder / "_rocm_sdk_core/lib/libhiprtc.so.7").unlink()
    report = launch("jax", "--timeout", "10", FAULT="hang")
    assert report.names("fail") == ["jax-kernel"]
    assert "gave no answer in 10 s" in report["jax-kernel"]["detail"]


def test_a_torch_that_sees_no_gpu(site, launch):
    site.add_split_torch("gfx942")
    site.set_variable("HIP_VISIBLE_DEVICES", "-1")
    assert launch("torch")["torch-kernel"]["detail"].startswith("torch sees no GPU")


def test_no_kernel_starts_no_runtime(site, code, launch):
    site.add_split_torch("gfx942")
    site.add_jax()
    site.make_launch("jax", code / "gfx942")
    site.set_variable("STAND_IN_HIP", "/no/such/runtime")
    report = launch("torch", kernel=False)
    assert report.findings == {}
    assert not {"torch-kernel", "jax-kernel"} & report.keys()
