"""The survey script's verdicts, on a stand-in that speaks GoogleTest's protocol."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[3] / "bench/survey_rand.py"

PROGRAM = r"""#!/bin/bash
if [[ $1 == --gtest_list_tests ]]; then
  printf '%s\n' s. '  spins' '  wrong' '  crashes' '  right' '  DISABLED_x' \
    't/0.  # TypeParam = a' '  p' 't/1.  # TypeParam = b' '  p' v. '  q/0  # 1' '  q/1  # 2'
  exit
fi
IFS=: read -ra cases <<<"${2#*=}"
for case in "${cases[@]}"; do
  echo "$case" >>"$(dirname "$0")/ran"
  echo "[ RUN      ] $case"
  case $case in
    s.spins) while :; do :; done ;;
    s.wrong) printf '1 is not 2\n[  FAILED  ] %s\n' "$case" ;;
    s.crashes) exit 3 ;;
    *) echo "[       OK ] $case" ;;
  esac
done
"""


@pytest.fixture
def survey(tmp_path):
    program = tmp_path / "librocrand1-tests/test_fake"
    program.parent.mkdir()
    program.write_text(PROGRAM)
    program.chmod(0o755)

    def run(*arguments):
        command = [sys.executable, SCRIPT, "--folder", tmp_path, "--limit", "0.1", *arguments]
        return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)

    return run


def test_each_ending_is_named_and_only_failures_run_again(survey, tmp_path):
    results = tmp_path / "results.json"
    first = survey("--results", results, "test_fake:s.*")
    assert first.returncode == 1
    assert "1 is not 2" in first.stdout
    assert "ended with status 3" in first.stdout
    cases = json.loads(results.read_text())["cases"]
    assert {name: case["outcome"] for name, case in cases.items()} == {
        "test_fake:s.spins": "timed out",
        "test_fake:s.wrong": "failed",
        "test_fake:s.crashes": "failed",
        "test_fake:s.right": "passed",
    }
    assert survey("--results", results, "test_fake:s.*").stdout.endswith(
        "1 passed, 2 failed, 1 timed out, 0 skipped\n"
    )
    ran = (tmp_path / "librocrand1-tests/ran").read_text().split()
    assert ran[4:] == ["s.wrong", "s.crashes"]


def test_a_time_out_fails_only_a_strict_run(survey):
    assert survey("*:s.spins").returncode == 0
    assert survey("--strict", "*:s.spins").returncode == 1


def test_a_sample_takes_each_typed_and_parameterised_test(survey):
    assert "\n2 passed" in survey("--sample", "1", "*:[tv]*").stdout


def test_a_pattern_that_matches_nothing_is_an_error(survey):
    result = survey("*:s.right", "*:s.renamed")
    assert result.returncode == 1
    assert "no case matches *:s.renamed" in result.stderr


def test_a_foreign_results_file_is_left_alone(survey, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert "is not a results file" in survey("--results", notes).stderr
    assert notes.read_text() == "mine"
