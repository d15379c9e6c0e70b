"""The lines that explain and scan print must be right on ROCm 10, or name the ROCm they are for."""

import re
import tomllib

import pytest
from projects import CHECKOUT

LIBRARIES = "blas|blaslt|cub|fft|prim|rand|solver|sparse|thrust|wmma"

# What to write today: the pattern of what was right before, and an example of it.
STALE = {
    "amd-smi": (r"rocm[-_]smi", "Watch `rocm-smi`."),
    "rocprofv3": (r"\brocprof(v[12])?(?![\w-])", "Trace it with `rocprofv2`."),
    "rocprof-compute or rocprof-sys": (r"(?i)omniperf|omnitrace", "Run Omniperf."),
    "rocprofiler-sdk-roctx": (r"(?i)roctracer|roctx64", "Link `-lroctx64`."),
    "TransferBench": (r"rocm-bandwidth-test", "Run `rocm-bandwidth-test`."),
    "llvm-objdump --offloading": (r"\broc-obj", "List them with `roc-obj-ls`."),
    "__scoped_atomic": (r"__hip_atomic_", "Use `__hip_atomic_load`."),
    "an amdrocm package": (
        rf"(?<![\w-])(((roc|hip)({LIBRARIES})?|rccl|miopen-hip|rocm)-dev(el)?"
        r"|rocm-(device-libs|hip-\w+|libs|llvm)|hip-runtime-amd|amd-smi-lib)\b",
        "Install `rocthrust-dev`.",
    ),
    "jax-rocm10": (r"jax[-_]rocm(7|60)\b", "Install `jax-rocm7-plugin`."),
    "a +rocm10 wheel": (r"(\+|whl/)rocm[4-7]\.", "Ask for `torch==2.9.1+rocm6.4`."),
    "a -full tag": (r"\d-complete\b", "Use `rocm/dev-ubuntu-24.04:7.2-complete`."),
    "rocm/primus": (r"rocm/(megatron-lm|pytorch-training)", "Use `rocm/megatron-lm`."),
    "a path that pip's ROCm has too": (
        r"^(?!.*rocm-sdk).*/opt/rocm",
        "Add `-I/opt/rocm/include`.",
    ),
    "torch.version.rocm": (
        r"match(es|ing)? `torch\.version\.hip",
        "Install the ROCm that matches `torch.version.hip`.",
    ),
    "amd-smi version, or say that the number is HIP's": (
        r"hipconfig --version(?!.*\bHIP\b)",
        "hipconfig --version",
    ),
}

# ROCm 7.9 and later are laid out as ROCm 10 is.
OLDER_RELEASE = re.compile(r"ROCm ([4-6]|7(?!\.(9|1\d)))\b|[Bb]efore ROCm \d")


def replacements(line):
    """Naming an older release excuses only the clause that does so."""
    clauses = re.split(r"[;.] ", line)
    today = "; ".join(clause for clause in clauses if not OLDER_RELEASE.search(clause))
    return [name for name, (pattern, _) in STALE.items() if re.search(pattern, today)]


def printed_lines():
    for pattern in ["*/*/case.toml", "*/*/match.toml", "messages/*.toml"]:
        for file in sorted((CHECKOUT / "snippets").glob(pattern)):
            keys = tomllib.loads(file.read_text(encoding="utf-8-sig"))
            causes = keys["cause"] if file.parent.name == "messages" else []
            for table in [keys, *keys.get("scan", []), *causes]:
                for key in sorted({"fix", "tell_apart", "message"} & set(table)):
                    yield file.relative_to(CHECKOUT), table[key]


def test_no_case_gives_advice_for_an_older_rocm_without_saying_so():
    lines = list(printed_lines())
    assert lines
    stale = [
        f"{case}: {line}\n  today: {name}" for case, line in lines for name in replacements(line)
    ]
    assert not stale, "\n".join(stale)


@pytest.mark.parametrize("name", STALE)
def test_stale_advice_is_found_unless_its_own_clause_names_the_release(name):
    example = STALE[name][1]
    assert replacements(example) == [name]
    assert replacements(f"On ROCm 7.2: {example}") == []
    assert replacements(f"On ROCm 7.14: {example}") == [name]
    assert replacements(f"On ROCm 6, upgrade; {example}") == [name]


@pytest.mark.parametrize(
    "line",
    [
        "Trace with `rocprofv3`, `rocprof-compute` or `rocprof-sys-run`.",
        "Install `amdrocm-rccl-dev10.1`, or `rocm-sdk-devel`, and remove `libamdhip64-dev`.",
        "Look in `/opt/rocm`; from pip, in what `rocm-sdk path --root` prints.",
        "Test `torch.version.hip` first.",
    ],
)
def test_advice_for_rocm_10_passes(line):
    assert replacements(line) == []
