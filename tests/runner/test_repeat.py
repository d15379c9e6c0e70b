import pytest
from projects import MANIFEST, PASSING


def add_counted_case(project, fixed, stage="host"):
    """Returns the file in which the fixed step's build and runs each leave a line."""
    log = project.root / "log"
    manifest = MANIFEST.replace("host =", f"{stage} =") + f"build = [\"echo built >> '{log}'\"]\n"
    project.add_case(manifest=manifest, fixed=f"log='{log}'; echo ran >> \"$log\"; {fixed}")
    return log


@pytest.mark.parametrize("stage", ["host", "device"])
def test_a_rare_failure_is_found_and_is_what_the_site_reads(project, stage):
    rare = f'(($(grep -c ran "$log") != 5)) || exit 9; {PASSING}'
    log = add_counted_case(project, rare, stage)
    project.run("check")
    shown = project.run("check", "--repeat", "50", status=1).stderr
    # The simulator runs each program under two seeds.
    assert f"but the run fails (run {4 if stage == 'host' else 2} of 50)" in shown
    assert log.read_text().count("ran") == 5
    assert "but the run fails" in project.run("report").stdout


def test_one_build_serves_every_run(project):
    log = add_counted_case(project, PASSING)
    project.run("check", "--repeat", "3")
    assert log.read_text().split() == ["built", "ran", "ran", "ran"]


def test_each_run_starts_from_the_built_files(project):
    build = 'build = ["mkdir bin; cp /bin/true bin/program; ln -s bin/program link"]\n'
    spoils = f"set -e; ./link; test -L link; mkdir made; rm -r bin; {PASSING}"
    project.add_case(manifest=MANIFEST + build, fixed=spoils)
    assert project.run("check", "--repeat", "3").stdout == "1 passed, 0 failed, 0 skipped\n"


@pytest.mark.parametrize("arguments", [["0"], ["-1"], ["many"], ["10001"], ["2", "--disruptive"]])
def test_a_wrong_count_is_refused(project, arguments):
    project.add_case()
    assert "--repeat" in project.run("check", "--repeat", *arguments, status=2).stderr
