"""`hipguide check --target nvidia`, with g++ in nvcc's place: the toolchain root has no CUDA."""

import json
import os
import shutil

import pytest
from projects import CHECKOUT, HIPGUIDE

CHECK = ["check", "--target", "nvidia"]
# A doctest.h that hipguide does not bring stops the build, as on a machine with nvcc alone.
NVCC = r"""
[[ $1 != --version ]] || { echo 'Cuda compilation tools, release 0.0 (g++)'; exit; }
echo "$*" >>"$(dirname "$0")/calls"
words=()
for word; do
  case $word in -arch=*) ;; *.cu) words+=(-x c++ "$word" -x none) ;; *) words+=("$word") ;; esac
done
exec c++ "${words[@]}" -I"$(dirname "$0")"
"""


@pytest.fixture
def install(project, tmp_path):
    project.add_case()
    (project.root / "snippets/sums/one/broken.sh").unlink()
    project.write("sums/one/broken.cu", '#include "two.hpp"\nint sum() { return two; }\n')
    project.write("sums/one/two.hpp", "constexpr int two = 2;\n")
    project.write(
        "sums/one/check.cpp",
        '#include <doctest/doctest.h>\nint sum();\nTEST_CASE("sum") { REQUIRE(sum() == 2); }\n',
    )
    (tmp_path / "bin/doctest").mkdir(parents=True)
    (tmp_path / "bin/doctest/doctest.h").write_text("#error this machine has no doctest\n")
    project.environment["PATH"] = f"{tmp_path}/bin:/usr/bin"

    def install(name, script):
        (tmp_path / "bin" / name).write_text(f"#!/bin/bash\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)

    install("nvidia-smi", "exit 9")
    return install


def case_of(project):
    return json.loads(project.run("report").stdout)["cases"][0]


def test_without_nvcc_the_originals_are_counted_as_skipped(project, install):
    assert "1 skipped (there is no nvcc" in project.run(*CHECK, "--compile-only").stderr
    assert "no nvcc" in project.run(*CHECK, status=2).stderr


def test_without_a_gpu_they_are_compiled_and_earn_no_label(project, install):
    install("nvcc", NVCC)
    (result,) = json.loads(project.run(*CHECK, "--json").stdout)["results"]
    assert (result["evidence"], result["ok"]) == ("compiled", True)
    assert case_of(project)["evidence"] == []
    assert not (project.root / "snippets/sums/one/evidence").exists()

    project.write("sums/one/two.hpp", '#error "a\\b"\n')
    (result,) = json.loads(project.run(*CHECK, "--json", status=1).stdout)["results"]
    assert '#error "a\\b"' in result["output"]


def test_a_run_is_recorded_and_goes_stale(project, install):
    install("nvcc", NVCC)
    install("nvidia-smi", "echo 'Test GPU, 1.0'")
    project.run(*CHECK)
    case = case_of(project)
    assert case["evidence"] == ["nvidia"]
    assert case["records"][0]["gpu"] == "Test GPU"

    project.write("sums/one/two.hpp", "constexpr int two = 3;\n")
    assert "values: REQUIRE( 3 == 2 )" in project.run(*CHECK, status=1).stderr
    case = case_of(project)
    assert (case["evidence"], case["records"][0]["stale"]) == ([], True)


def test_a_check_without_assertions_is_no_pass(project, install):
    install("nvcc", NVCC)
    install("nvidia-smi", "echo 'Test GPU, 1.0'")
    project.write("sums/one/check.cpp", "int sum();\nint unchecked = sum();\n")
    assert "assertions: 0" in project.run(*CHECK, status=1).stderr
    assert not (project.root / "snippets/sums/one/evidence").exists()


def test_a_check_that_calls_nothing_of_the_original_is_not_run(project, install):
    install("nvcc", NVCC)
    install("nvidia-smi", "echo 'Test GPU, 1.0'")
    project.write("sums/one/check.cpp", "int unrelated() { return 1; }\n")
    (result,) = project.json(*CHECK)["results"]
    assert (result["evidence"], result["ok"]) == ("compiled", True)


def test_a_compile_is_spared_until_its_files_or_nvcc_change(project, install, tmp_path):
    def compiles(*options):
        project.run(*CHECK, "--compile-only", *options)
        return len((tmp_path / "bin/calls").read_text().splitlines())

    install("nvcc", NVCC)
    install("nvidia-smi", "echo 'Test GPU, 1.0'")
    assert (compiles(), compiles()) == (1, 1)
    project.write("sums/one/fixed.sh", "changed")
    assert compiles() == 1
    project.write("sums/one/two.hpp", "constexpr int two = 1 + 1;\n")
    assert compiles() == 2
    install("nvcc", NVCC.replace("0.0", "0.1"))
    assert (compiles(), compiles("--fresh")) == (3, 4)
    assert not (project.root / "snippets/sums/one/evidence").exists()


def test_the_committed_records_spare_their_compiles(project, install):
    shutil.copytree(CHECKOUT / "snippets", project.root / "snippets", dirs_exist_ok=True)
    records = [json.loads(p.read_text()) for p in project.root.glob("snippets/*/*/*/nvidia.json")]
    release = records[0]["compiler"].removeprefix("nvcc ")
    ids = [record["id"] for record in records if record["compiler"].endswith(release)]
    install("nvcc", f"[[ $1 == --version ]] && echo 'Cuda compilation tools, {release}'")
    assert f"{len(ids)} passed, 0 failed" in project.run(*CHECK, "--compile-only", *ids).stderr


def test_guide_needs_no_toolchain_where_it_is_given_hipguide(project, install, tmp_path):
    copy = tmp_path / "copy"
    for folder in ["tools/env", "packaging"]:
        shutil.copytree(CHECKOUT / folder, copy / folder)
    (copy / "build/bin").mkdir(parents=True)
    (copy / "build/bin/hipguide").symlink_to(HIPGUIDE)
    shutil.copy(CHECKOUT / "guide", copy)
    install("nvcc", NVCC)
    project.environment["HIPGUIDE_CACHE"] = str(tmp_path / "cache")
    # --rocm sets aside the ROCm that the tests run in.
    other = "7" if os.environ.get("HIPGUIDE_ROCM") == "6" else "6"
    done = project.run("--rocm", other, *CHECK, program=copy / "guide")
    assert "1 passed, 0 failed" in done.stderr
    assert not (tmp_path / "cache").exists()


def test_options_of_other_targets_are_refused(project, install):
    assert "takes no" in project.run(*CHECK, "--repeat", "2", status=2).stderr
    assert "needs --target nvidia" in project.run("check", "--compile-only", status=2).stderr


def test_a_damaged_record_is_named(project):
    project.add_case()
    project.write("sums/one/evidence/nvidia.json", '{"format": 2}')
    assert "evidence/nvidia.json: format 2 is unknown" in project.run("report", status=2).stderr
