"""Whose code failed, where no case fits; and what the simulator reports. The logs are made up."""

import pytest
from explain import samples, whole_logs
from projects import HIPGUIDE, call

FAULT = "Memory access fault by GPU node-4 (Agent handle: 0x55d0) on address 0x7f12."
VLLM, AITER, TORCH = "vllm/v1/worker/gpu.py", "aiter/fused_moe.py", "torch/_ops.py"


def traceback(error, *files):
    frames = [f'  File "/venv/site-packages/{file}", line 9, in f\n    g(x)\n' for file in files]
    return f"Traceback (most recent call last):\n{''.join(frames)}{error}\n"


def ids(log):
    return [match["id"].removeprefix("components/") for match in samples.explain(log)]


def test_the_innermost_component_comes_first_with_the_switch_for_that_kernel():
    log = traceback("RuntimeError: HIP error: unknown error", VLLM, AITER, TORCH)
    first, second = samples.explain(log)
    assert (first["id"], first["rank"]) == ("components/aiter", "lead")
    assert "VLLM_ROCM_USE_AITER_MOE=0" in first["fix"]
    assert second["id"] == "components/vllm"
    assert "show components/aiter" in call(HIPGUIDE, "explain", input=log).stdout


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (f"{FAULT}\nKernel Name: _ZN7ck_tile6kentryE", "composable-kernel"),
        (f'{FAULT}\nFatal Python error: Aborted\n  File "/x/{AITER}", line 9 in f', "aiter"),
        (f"(EngineCore pid=7) INFO ready\n{FAULT}", "vllm"),
        (FAULT, "memory/memory-access-fault"),
    ],
)
def test_a_fault_in_anothers_kernel_gets_the_way_around_it(log, expected):
    assert ids(log)[0] == expected


@pytest.mark.parametrize("filler", range(360, 380, 3))
def test_frames_are_found_across_the_edge_of_a_block(filler):
    log = traceback("RuntimeError: HIP error: unknown error", AITER, *[TORCH] * 15)
    assert ids("step 41, and nothing at all to say of it\n" * filler + log) == ["aiter"]


@pytest.mark.parametrize(
    "log",
    [
        traceback("KeyError: 'architectures'", VLLM),
        traceback("RuntimeError: Engine core initialization failed.", VLLM),
        traceback("KeyError: 'x'", AITER, "app/a.py", "app/b.py"),
        f"importing /venv/site-packages/{AITER}\n" + traceback("RuntimeError: no input", "a.py"),
        "WARNING: falling back (ModuleNotFoundError: No module named 'apex')",
        "ModuleNotFoundError: No module named 'yaml'",
        "KeyError: 'model.layers.0.mlp.weight_scale'",
        "TypeError: f() got an unexpected keyword argument 'head_dim'",
        "RuntimeError: Error(s) in loading state_dict for MoE:",
        "ValueError: Unrecognized model in ckpt/Qwen3-30B-FP8.",
    ],
)
def test_an_ordinary_error_blames_nobody(log):
    assert ids(log) == []


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("ModuleNotFoundError: No module named 'deep_ep'", "deepep"),
        ("ERROR: Failed building wheel for transformer_engine_torch", "transformer-engine"),
    ],
)
def test_a_missing_package_gets_its_rocm_build_or_its_replacement(log, expected):
    assert ids(log)[0] == expected


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        ("memory fault: read of 4 bytes at 0x0, which is not mapped", "memory/memory-access-fault"),
        ("out-of-bounds read of 4 bytes at 0x7f00", "memory/out-of-bounds-read"),
        ("out-of-bounds write of 4 bytes at 0x7f00", "simulator/out-of-bounds"),
        ("the kernel trapped, as it does on a failed assert or abort", "wavefront/sync-mask-trap"),
        ("LDS race: read of 4 bytes at 0x10", "simulator/lds-race"),
        ("uninitialised LDS: read of 16 bytes at 0x10", "simulator/uninitialised-lds"),
        ("shuffle reads lane 32, which is inactive", "simulator/inactive-lane"),
        ("unsupported instruction s_store_dword", "simulator/unsupported-instruction"),
        ("time limit: ended the program after 5 s", "simulator/time-limit"),
        (
            "the kernel hangs: it waits\n instruction: global_atomic_cmpswap",
            "wavefront/spinlock-in-wave",
        ),
    ],
)
def test_the_simulators_reports_are_known(report, expected):
    assert ids(f"hipguide sim: {report}")[0] == expected


@pytest.mark.parametrize(
    ("file", "advice"),
    [
        ("vllm/model_executor/layers/quantization/quark.py", "checkpoint in fp8 or bf16"),
        ("vllm/v1/spec_decode/eagle.py", "turn speculation off"),
        ("sglang/srt/mem_cache/pool.py", "hierarchical cache"),
    ],
)
def test_a_plain_error_in_gpu_code_gets_the_switch_of_the_innermost_frame(file, advice):
    log = traceback("TypeError: bad operand", "vllm/compilation/cuda_graph.py", file)
    assert advice in samples.explain(log)[0]["fix"]


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        ("ImportError: cannot import name 'f' from 'deep_ep' (/x/deep_ep.py)", ["deepep"]),
        ("AttributeError: module 'megatron.core' has no attribute 'f'", ["megatron-lm"]),
        ("AttributeError: module 'torch' has no attribute 'tensr'", []),
        ("ImportError: cannot import name 'f' from 'yaml' (/x/yaml.py)", []),
    ],
)
def test_a_name_that_a_component_lacks_points_to_its_version(error, expected):
    assert ids(error) == expected


def test_a_catch_all_comes_after_any_nearer_answer():
    general = "CMake Error at CMakeLists.txt:9 (message):\n"
    assert ids(general) == []
    assert ids(f"{general}-- Found /opt/rocm") == ["hip"]
    log = f"{general}Failed to find ROCm root directory."
    found = ids(log)
    assert (found[0], found[-1]) == ("build/cmake-hip-not-found", "hip")


def test_a_vague_error_is_dropped_if_training_goes_on():
    error = "rocm-smi: Unable to read the fan's speed\n"
    assert ids(error) == ["amdsmi"]
    assert ids(f"{error}step 2, loss: 3.1") == []


def test_a_healthy_start_blames_nobody():
    log = """\
[aiter] shape is M:1, N:2, K:3, not found tuned config in /tmp/x.csv, will use default config!
/opt/amdgpu/share/libdrm/amdgpu.ids: No such file or directory
amdgpu: module verification failed: signature and/or required key missing - tainting kernel
E external/local_xla/xla/stream_executor/cuda/cuda_fft.cc:485] Unable to register cuFFT factory
host:1:1 [0] NCCL INFO NET/Plugin: Could not find: librccl-net.so. Using internal network plugin.
"""
    assert ids(log) == []


def test_a_mistake_in_code_also_says_what_to_do_about_anothers():
    assert "If the code is not yours" in samples.explain(FAULT)[0]["fix"]
    assert "not yours" not in samples.explain("No HIP GPUs are available")[0]["fix"]


@pytest.mark.parametrize(
    ("gpu", "order"),
    [
        ("gfx942", ["libraries/rocblas-too-many-open-files", "hipblaslt"]),
        ("gfx906", ["libraries/rocblas-missing-arch", "libraries/rocblas-too-many-open-files"]),
    ],
)
def test_a_kernel_library_that_does_not_load_has_several_causes(gpu, order):
    log = f"rocblaslt error: Could not load /lib/TensileLibrary_lazy_{gpu}.dat"
    found = ids(log)
    assert found[0] == order[0]
    assert {*order, "libraries/rocblas-missing-arch"} <= set(found)
    tests = [match["tell_apart"] for match in samples.explain(log)]
    assert "ulimit -n" in tests
    assert len(set(tests)) == len(tests) == 3


def test_a_servers_list_of_its_settings_does_not_choose_the_switch():
    settings = "config: dtype=bf16, tp=8, seed=0, eager=False, disable_custom_all_reduce=False, a=1"
    fixes = [
        samples.explain(f"(EngineCore pid=7) {line}\n{FAULT}")[0]["fix"]
        for line in (settings, "ready")
    ]
    assert fixes[0] == fixes[1]


def test_an_error_with_no_frames_is_placed_by_the_words_on_its_own_line():
    (match,) = samples.explain("OSError: no such port\nRuntimeError: odd expert_map")
    assert (match["line_number"], match["id"]) == (2, "components/vllm")
    assert "VLLM_ROCM_USE_AITER_MOE=0" in match["fix"]
    assert ids("loaded the expert_map\nRuntimeError: no input") == []


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        ("src/a.cpp:3:1: error: redefinition of 'f'", []),
        ("src/a.cu:3:1: error: redefinition of 'f'", ["hip"]),
        ("a-1-cp39-none-any.whl is not a supported wheel on this platform.", ["rocm-wheels"]),
    ],
)
def test_only_a_line_that_any_program_prints_waits_for_a_sign_of_rocm(error, expected):
    assert ids(error)[:1] == expected


def test_a_whole_log_is_answered_for_its_failure_alone():
    logs, expected = zip(*whole_logs.FIRST_ANSWERS, strict=True)
    firsts = [one[0]["id"].split("/")[1] if one else None for one in samples.explain_each(logs)]
    assert list(zip(logs, firsts, strict=True)) == list(zip(logs, expected, strict=True))


@pytest.mark.parametrize("spelling", ["model's", "models's"])
def test_a_cache_that_is_too_small_is_not_blamed_on_attention(spelling):
    log = f"ValueError: To serve at least one request with the {spelling} max seq len (8), KV cache"
    assert "--max-model-len" in samples.explain(log)[0]["fix"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("non-iterable ForwardMetadata", "SGLANG_ROCM_FUSED_DECODE_MLA=0"),
        ("ring_buffer.cpp:106", "ROCPROF_TMPDIR"),
        ("0.073674 sec", "with no other profiler"),
        ("Failed to allocate request for 154", "smaller batch or input"),
        ("calloc 6291456 bytes", "Lower `XLA_PYTHON_CLIENT_MEM_FRACTION`"),
        ("bf16 = uint_to_fp", "float32"),
        ("`ckF` is not supported", "bf16 or fp16"),
        ("undefined symbol: hydroGetData", "hip_vector_types.h"),
    ],
)
def test_a_report_gets_the_fix_for_its_own_error(line, advice):
    (report,) = (report for report in samples.reports() if line in report.text)
    assert advice in samples.explain(report.text)[0]["fix"]


def test_a_profile_without_a_roofline_gets_only_a_warning():
    (match,) = samples.explain("Roofline temporarily disabled in MI300")
    assert match["rank"] == "warning"
