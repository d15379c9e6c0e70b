"""Only what gfx942 computes becomes fnuz: scan leaves stored and exchanged fp8 as OCP."""

import pytest
from scan.scanning import found, run, write

PRODUCT = "def forward(x, w, s):\n    return torch._scaled_mm(x, w, s, s)\n"
TYPE, SCALE = "fp8-dtype-rejected", "scale-448-nan"

STAYS_OCP = {
    "checkpoint": """
def write(weight, path):
    scale = weight.abs().max() / 448.0
    save_file({"weight": (weight / scale).to(torch.float8_e4m3fn), "scale": scale}, path)
""",
    "export": """
class Engine:
    def export_layer(self, name, weight):
        self.layers[name] = weight.clamp(-448, 448).to(torch.float8_e4m3fn)
""",
    "export constants": "EXPORT_DTYPE = torch.float8_e4m3fn\nEXPORT_MAX = 448\nsave(layers)\n",
    "stored activation": """
def remember(ctx, x):
    ctx.save_for_backward(x.to(torch.float8_e4m3fn))
""",
    "stored bytes": """
def widen(stored):
    return stored.view(torch.float8_e4m3fn).float()
""",
    "block-scaled": """
def quantise(blocks):
    scales = (blocks.abs().amax(-1) / 448).to(torch.float8_e8m0fnu)
    return (blocks / scales.float()).to(torch.float8_e4m3fn), scales
""",
}


@pytest.mark.parametrize("beside", ["", PRODUCT], ids=["alone", "beside a product"])
@pytest.mark.parametrize("use", STAYS_OCP)
def test_what_stays_ocp_is_no_finding(tmp_path, use, beside):
    assert found(tmp_path, beside + STAYS_OCP[use], "model.py") == []


def test_a_file_that_never_multiplies_is_no_finding(tmp_path):
    text = "LARGEST_MAX = 448\nstorage = torch.float8_e4m3fn\nlayers[name] = weight.to(storage)\n"
    assert found(tmp_path, text, "converter.py") == []


@pytest.mark.parametrize(
    ("operands", "findings"),
    [
        ("FP8 = torch.float8_e4m3fn\nFP8_MAX = 448.0\n", [(1, TYPE), (2, SCALE)]),
        (
            "def cast(x, top):\n    return (x * 448 / top).to(torch.float8_e4m3fn)\n",
            [(2, SCALE), (2, TYPE)],
        ),
        ("def cast_gradient(x):\n    return x.to(torch.float8_e5m2)\n", [(2, TYPE)]),
    ],
)
def test_operands_are_found_beside_a_checkpoint_that_is_not(tmp_path, operands, findings):
    assert found(tmp_path, operands + PRODUCT + STAYS_OCP["checkpoint"], "model.py") == findings


@pytest.mark.parametrize(("kind", "findings"), [("float8e4nv", []), ("float8e4b8", [(2, SCALE)])])
def test_448_in_triton_is_judged_by_the_type(tmp_path, kind, findings):
    text = f"def kernel(x):\n    scale = tl.max(x) / 448.0\n    return (x / scale).to(tl.{kind})\n"
    assert found(tmp_path, text, "kernel.py") == findings


@pytest.mark.parametrize(
    ("kind", "findings"),
    [
        ("__hip_fp8_e4m3", []),
        ("c10::Float8_e4m3fn", []),
        ("__hip_fp8_e4m3_fnuz", [(1, "fp8-max-448")]),
    ],
)
def test_448_in_cpp_is_judged_by_the_type(tmp_path, kind, findings):
    text = f"const float kFp8Max = 448.0f;\nauto pack(float x) {{ return {kind}(x * kFp8Max); }}\n"
    assert found(tmp_path, text, "pack.cpp") == findings


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("type.py", "FP8 = torch.float8_e4m3fn\n" + PRODUCT),
        ("scale.py", "FP8_MAX = 448\n" + PRODUCT),
        ("load.py", "weight = stored.view(torch.float8_e4m3fnuz)\n"),
        ("type.cu", "__nv_fp8_e4m3 weight;\n"),
        ("scale.h", "#define FP8_MAX 448.0f\n"),
    ],
)
def test_advice_that_may_reach_stored_bytes_says_that_they_are_ocp(tmp_path, name, text):
    write(tmp_path, {name: text})
    lines = run(tmp_path, name, status=1).stdout.splitlines()
    [heading] = [
        number for number, line in enumerate(lines) if line.split()[:1] == ["1"] and "fp8/" in line
    ]
    assert "OCP" in lines[heading + 1]
