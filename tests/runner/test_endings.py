"""Output that is lost is an error, and no ending leaves a temporary folder."""

import json
import os
import signal
import subprocess

import pytest
from projects import HIPGUIDE, call
from waiting import wait_until

VERBS = [
    "--help",
    "--version",
    "list",
    "show sums/one",
    "run sums/one",
    "check",
    "report",
    "man",
    "completion zsh",
    "sim --list-boxes",
    "doctor --no-kernel --json",
    "explain --json /dev/null",
    "scan --json snippets/include",
    "new sums/two",
]


def in_shell(project, script, status=2):
    return call(
        "bash", "-c", script, HIPGUIDE, env=project.environment, cwd=project.root, status=status
    )


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize(
    ("redirection", "cause"), [(">/dev/full", "No space left"), (">&-", "Bad file descriptor")]
)
def test_a_failed_write_to_stdout_is_an_error(project, verb, redirection, cause):
    project.add_case()
    project.write("sums/one/index.md", "## Cause\n\nOne.\n")
    said = in_shell(project, f'"$0" {verb} {redirection}').stderr
    assert f"cannot write to standard output: {cause}" in said


def test_a_case_that_cannot_be_written_is_not_left_in_part(project):
    said = in_shell(project, 'ulimit -f 0; "$0" new sums/two').stderr
    assert "cannot write: File too large" in said
    assert not (project.root / "snippets/sums").exists()


@pytest.mark.parametrize(("file", "cause"), [("/dev/full", "No space"), (".", "Is a directory")])
def test_counts_that_cannot_be_written_are_an_error(project, file, cause):
    assert cause in project.run("sim", "--stats-json", file, "--", "true", status=2).stderr


def test_no_earlier_or_partial_counts_pass_for_this_runs(project):
    file = project.write("../counts.json", '{"kernels": ["earlier"]}')
    project.run("sim", "--stats-json", file, "--", "true")
    assert json.loads(file.read_text())["kernels"] == []
    cut = project.run("sim", "--stats-json", file, "--", "truncate", "-s9", file, status=2)
    assert "cut short" in cut.stderr


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.parametrize("verb", ["sim", "run", "check"])
def test_no_signal_leaves_a_temporary_folder(project, tmp_path, verb, name):
    started, scratch = tmp_path / "started", tmp_path / "scratch"
    scratch.mkdir()
    stall = f"touch {started}; exec sleep 100"
    project.add_case(broken=f"hipguide sim -- sh -c '{stall}'")
    number = getattr(signal, name)
    process = subprocess.Popen(
        [HIPGUIDE, verb, *(["--", "sh", "-c", stall] if verb == "sim" else ["sums/one"])],
        env={**project.environment, "TMPDIR": str(scratch)},
        process_group=0,
        # A shell starts its background jobs with some of these ignored.
        preexec_fn=lambda: name == "SIGKILL" or signal.signal(number, signal.SIG_DFL),
    )
    wait_until(started.exists)
    assert list(scratch.iterdir())
    os.killpg(process.pid, number)
    assert process.wait() in (-number, 128 + number)
    if name == "SIGKILL":
        wait_until(lambda: not list(scratch.iterdir()))
    assert not list(scratch.iterdir())
    assert not list(project.root.glob("build/results/*/*/*/*"))
