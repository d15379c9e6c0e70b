import shutil
from pathlib import Path

from projects import MANIFEST, PASSING


def rerun(project, *arguments):
    return {result["id"] for result in project.results(*arguments) if not result["cached"]}


def test_only_what_changed_runs_again(project):
    project.add_case("sums/one")
    project.add_case("sums/two", fixed=f"# device_buffer.hpp\n{PASSING}")
    assert rerun(project) == {"sums/one", "sums/two"}

    project.write("sums/one/index.md", "New prose.")
    project.write("sums/one/case.toml", MANIFEST.replace("1 == 2", "values"))
    assert rerun(project) == set()

    project.write("sums/one/fixed.sh", PASSING * 2)
    assert rerun(project) == {"sums/one"}

    project.write("include/hipguide/check.hpp", "// Included by device_buffer.hpp.")
    assert rerun(project) == {"sums/two"}

    project.write("sums/one/case.toml", MANIFEST.replace("bash", "bash -e"))
    assert rerun(project) == {"sums/one"}
    assert rerun(project, "--fresh") == {"sums/one", "sums/two"}


def test_a_cached_result_is_judged_by_the_new_expectation(project):
    project.add_case()
    project.run("check")
    project.write("sums/one/case.toml", MANIFEST.replace("1 == 2", "1 == 3"))
    assert "another reason" in project.run("check", status=1).stderr


def test_a_changed_toolchain_header_runs_everything_again(project, tmp_path):
    (tmp_path / "rocm/bin").mkdir(parents=True)
    hipcc = tmp_path / "rocm/bin/hipcc"
    hipcc.write_text(f'#!/bin/sh\nexec {Path(shutil.which("hipcc"))} "$@"\n')
    hipcc.chmod(0o755)
    header = tmp_path / "rocm/include/hip/library.h"
    header.parent.mkdir(parents=True)
    header.write_text("// One.")
    project.environment["PATH"] = f"{hipcc.parent}:{project.environment['PATH']}"
    project.add_case()
    project.run("check")
    assert rerun(project) == set()
    header.write_text("// Two.")
    assert rerun(project) == {"sums/one"}


def test_a_failure_and_a_damaged_result_are_not_reused(project, tmp_path):
    project.add_case(fixed=f"test -e {tmp_path}/mended && {PASSING}")
    project.run("check", status=1)
    (tmp_path / "mended").touch()
    assert rerun(project) == {"sums/one"}
    for stored in project.root.glob("build/results/*/sums/one/*.json"):
        stored.write_text(stored.read_text()[:50])
    assert rerun(project) == {"sums/one"}
