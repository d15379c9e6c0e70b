import signal
import subprocess

from projects import HIPGUIDE, PASSING
from waiting import has_ended, wait_until


def test_the_time_limit_ends_even_a_detached_child(project, tmp_path):
    project.add_case(fixed=f"setsid sleep 100 & echo $! > {tmp_path}/pid; sleep 100")
    assert "time limit of 2 s" in project.run("check", "--time-limit", "2", status=1).stderr
    wait_until(lambda: has_ended(tmp_path / "pid"))


def test_the_memory_limit_counts_children(project):
    hog = "python3 -c 'import time; held = b\"x\" * (200 << 20); time.sleep(100)'"
    project.add_case(fixed=f"{hog}; {PASSING}")
    refusal = project.run("check", "--memory-limit", "100MiB", status=1).stderr
    assert "memory limit of 100 MiB" in refusal


def test_ending_a_check_ends_its_commands(project, tmp_path):
    pid_file = tmp_path / "pid"
    project.add_case(fixed=f"sleep 100 & echo $! > {pid_file}; wait")
    check = subprocess.Popen([HIPGUIDE, "check"], env=project.environment)
    wait_until(lambda: pid_file.exists() and pid_file.read_text())
    check.terminate()
    assert check.wait() == -signal.SIGTERM
    wait_until(lambda: has_ended(pid_file))
