"""rocWMMA's own matrix product tests, as Debian built them, against products on the host."""

import os
import random
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from projects import CHECKOUT
from survey_rand import cases_in

PROGRAMS = Path("/usr/libexec/rocm/librocwmma-tests")
SAMPLE = int(os.environ.get("HIPGUIDE_WMMA_SAMPLE", "20"))
# The inputs' type and the verdict. GoogleTest calls a case OK even if the program skips it.
ROW = re.compile(r"(?m), ([^, _]+)_[fi]\d+_[fi]\d+, .*, (PASSED|FAILED|SKIPPED)$")

pytestmark = pytest.mark.skipif(
    not PROGRAMS.is_dir(),
    reason="not run: librocwmma-tests-validate is missing. `./guide test -R wmma` fetches it",
)


def build_reference(folder, *flags):
    command = ["g++", "-std=c++20", "-O3", "-shared", "-fPIC", "-D__HIP_PLATFORM_AMD__", *flags]
    command += [f"-I{CHECKOUT}/snippets/include", Path(__file__).with_name("host_rocblas.cpp")]
    subprocess.run([*command, "-lamdhip64", "-o", folder / "librocblas.so.5"], check=True)
    return folder


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    return build_reference(tmp_path_factory.mktemp("reference"))


def run(program, reference, *arguments):
    return subprocess.run(
        ["hipguide", "sim", "--", PROGRAMS / f"gemm_{program}-validate", *arguments],
        env={**os.environ, "LD_LIBRARY_PATH": str(reference)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )


def list_cases(program, reference):
    return cases_in(run(program, reference, "--gtest_list_tests").stdout)


def passes_by_type(program, reference, cases):
    result = run(program, reference, "--gtest_filter=" + ":".join(cases))
    assert result.returncode == 0, result.stdout[-4000:]
    rows = ROW.findall(result.stdout)
    verdicts = Counter(verdict for _, verdict in rows)
    print(f"{program}: {dict(verdicts)}")
    assert verdicts["PASSED"] + verdicts["SKIPPED"] == len(cases)
    return Counter(name for name, verdict in rows if verdict == "PASSED")


def test_every_type_layout_and_tile(reference):
    program = "PGR0_LB0_MP0_SB_NC"
    # Each kernel has 6 block shapes and 7 sizes. The first is one wave on 64 x 64 x 1024.
    cases = [case for case in list_cases(program, reference) if int(case.split("/")[-1]) % 42 == 0]
    passes = passes_by_type(program, reference, cases)
    types = {"i8", "f8(fnuz)", "bf8(fnuz)", "f16", "h16", "bf16", "xf32", "f32", "f64"}
    assert set(passes) == types


@pytest.mark.parametrize(
    "program",
    [
        "PGR0_LB0_MP0_SB_NC",
        "PGR0_LB0_MP0_MB_NC",
        "PGR1_LB2_MP0_MB_CP_BLK",
        "PGR1_LB2_MP0_MB_CP_WV",
        "PGR1_LB2_MP0_MB_CP_WG",
    ],
)
def test_a_sample_of_shapes_and_sizes(program, reference):
    cases = random.Random(1).sample(list_cases(program, reference), SAMPLE)
    assert passes_by_type(program, reference, cases)


def test_one_wrong_element_fails(tmp_path):
    result = run("PGR0_LB0_MP0_SB_NC_ad_hoc", build_reference(tmp_path, "-DONE_WRONG_ELEMENT"))
    assert result.returncode == 1
    assert set(ROW.findall(result.stdout)) == {("f16", "FAILED")}
