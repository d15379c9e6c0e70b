"""Whatever happens to one `check`, the next is right."""

import json
import os
import shutil
import signal
import subprocess

import pytest
from projects import HIPGUIDE, MANIFEST, PASSING
from waiting import has_ended, wait_until

# Like hipify-perl behind a redirection, this build does not notice that its output was cut short.
BUILT = MANIFEST.replace(
    'host = ["bash {step}.sh"]',
    'build = ["bash build.sh {step}"]\ninspect = ["bash program.sh"]',
)
PADDING = "yes '# Padding.' | head -n 20000"


def add_built_case(project, case, before=":"):
    project.add_case(case, BUILT)
    project.write(f"{case}/build.sh", f"({PADDING}; {before}; cat $1.sh) > program.sh; true\n")


def assert_the_next_check_is_right(project, cases):
    results = project.results()
    assert [result["outcome"] for result in results] == ["check-fails", "passes"] * cases
    assert not any(case["problems"] for case in json.loads(project.run("report").stdout)["cases"])


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
def test_a_check_that_is_killed_halfway_leaves_nothing_running(project, tmp_path, kill):
    pid_file = tmp_path / "pid"
    add_built_case(project, "sums/one")
    stall = f"[ -e {pid_file} ] || {{ sleep 100 & echo $! > {pid_file}; wait; }}"
    add_built_case(project, "sums/two", stall)
    check = subprocess.Popen([HIPGUIDE, "check", "-j1"], env=project.environment, process_group=0)
    wait_until(lambda: pid_file.exists() and pid_file.read_text())
    kill(check.pid, signal.SIGKILL)
    assert check.wait() == -signal.SIGKILL
    wait_until(lambda: has_ended(pid_file))
    assert "sums/two" in project.run("report").stdout
    assert_the_next_check_is_right(project, 2)


def test_a_build_that_was_cut_short_is_not_reused(project, tmp_path):
    add_built_case(project, "sums/one", f"[ -e {tmp_path}/room ] || exit")
    assert "ran no assertion" in project.run("check", status=1).stderr
    (tmp_path / "room").touch()
    assert_the_next_check_is_right(project, 1)


@pytest.mark.skipif(not shutil.which("bwrap"), reason="a small disk needs bubblewrap")
@pytest.mark.parametrize("kibibytes", [8, 128, 256, 480])
def test_a_full_disk_fails_the_check_and_spoils_nothing(project, tmp_path, kibibytes):
    add_built_case(project, "sums/one")
    add_built_case(project, "sums/two")
    build, left = project.root / "build", tmp_path / "left"
    build.mkdir()
    disk = ["--dev-bind", "/", "/", "--size", str(kibibytes << 10), "--tmpfs", build]
    script = '"$0" check -j1; status=$?; cp -a "$1" "$2"; exit $status'
    command = ["bwrap", *disk, "bash", "-c", script, HIPGUIDE, build, left]
    full = subprocess.run(command, env=project.environment, capture_output=True, text=True)
    assert full.returncode in (1, 2)
    assert "No space left on device" in full.stderr
    shutil.copytree(left, build, dirs_exist_ok=True)
    assert not list(build.rglob("*.partial-*"))
    assert_the_next_check_is_right(project, 2)


def test_checks_at_once_share_no_folder_and_leave_whole_results(project):
    for case in ["sums/one", "sums/two"]:
        project.add_case(case, fixed=f"mkdir mine && sleep 0.3 && rmdir mine && {PASSING}")
    checks = [
        subprocess.Popen([HIPGUIDE, "check", *options], env=project.environment)
        for options in (["--fresh"], ["--fresh"], [])
    ]
    assert [check.wait() for check in checks] == [0, 0, 0]
    assert all(result["cached"] for result in project.results())
    assert_the_next_check_is_right(project, 2)
