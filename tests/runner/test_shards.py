import json
import shutil

import pytest
from projects import Project

CASES = [f"{chapter}/case-{number}" for chapter in ["loops", "sums"] for number in range(2)]


def with_cases(project):
    for case in CASES:
        project.add_case(case)
    return project


@pytest.mark.parametrize("count", [3, 5])
def test_shards_partition_the_catalog_and_merge_into_one_report(project, tmp_path, count):
    with_cases(project)
    shares = []
    for number in range(1, count + 1):
        assert any(case["problems"] for case in report(project)) or number > len(CASES)
        machine = with_cases(Project(tmp_path / f"machine {number}"))
        shares.append({result["id"] for result in machine.results("--shard", f"{number}/{count}")})
        if shares[-1]:
            results = "build/results"
            shutil.copytree(machine.root / results, project.root / results, dirs_exist_ok=True)
    assert sorted(case for share in shares for case in share) == CASES
    assert max(map(len, shares)) - min(map(len, shares)) <= 1
    assert [(case["problems"], len(case["results"])) for case in report(project)] == [([], 2)] * 4


def report(project):
    return json.loads(project.run("report").stdout)["cases"]


@pytest.mark.parametrize(
    "shard", ["0/2", "3/2", "1/0", "2", "-1/2", "a/b", "1/99999999999999999999"]
)
def test_a_shard_that_does_not_exist_is_refused(project, shard):
    project.add_case()
    assert "--shard takes K/N" in project.run("check", f"--shard={shard}", status=2).stderr
