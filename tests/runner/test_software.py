"""Evidence names what ran, which need not be ROCm."""

import platform
from importlib.metadata import version

import pytest
from projects import MANIFEST, PASSING

COMMAND = "bash {step}.sh"


def with_release(project, folder, hip, release):
    (folder / "bin").mkdir(parents=True)
    (folder / "bin/hipcc").write_text(f"#!/bin/sh\necho 'HIP version: {hip}'\n")
    (folder / "bin/hipcc").chmod(0o755)
    (folder / ".info").mkdir()
    (folder / ".info/version").write_text(release)
    project.environment["PATH"] = f"{folder}/bin:{project.environment['PATH']}"


@pytest.mark.parametrize(
    ("before", "needs", "software"),
    [
        ("true", "", "bash "),
        ("python3 -c pass", "", f"Python {platform.python_version()}"),
        ("python3 uses.py", 'python = ["pytest"]', f"pytest {version('pytest')}"),
    ],
    ids=["shell", "python", "module"],
)
def test_a_case_without_rocm_is_not_said_to_be_checked_on_it(project, before, needs, software):
    manifest = MANIFEST.replace(COMMAND, f"{before}; {COMMAND}") + f"[needs]\n{needs}\n"
    project.add_case(manifest=manifest, fixed="# No hipcc here.\n" + PASSING)
    project.write("sums/one/uses.py", "import pytest\n")
    project.write("sums/one/index.md", "## Cause\n\nOne.\n")
    (checked,) = (line for line in project.run("check").stderr.splitlines() if "[1/1]" in line)
    for said in (checked, *(project.run(verb, "sums/one").stdout for verb in ("run", "show"))):
        assert software in said and " on the CPU" in said and "ROCm" not in said


def test_pytorch_is_named_with_its_version(project):
    release = version("torch").partition("+")[0].removesuffix("a0")
    manifest = MANIFEST.replace(COMMAND, f"python3 -c 'import torch'; {COMMAND}")
    project.add_case(manifest=manifest + '[needs]\npython = ["torch"]\n')
    assert [result["software"] for result in project.results()] == [[f"PyTorch {release}"]] * 2


def test_only_the_step_that_calls_rocm_names_it_and_by_its_release(project, tmp_path):
    with_release(project, tmp_path / "rocm", "7.15.26333", "10.0.0")
    project.add_case(fixed="hipcc --version\n" + PASSING)
    broken, fixed = project.results()
    assert broken["software"][0].startswith("bash ")
    assert (fixed["rocm"], fixed["software"]) == ("7.15", ["ROCm 10.0"])
    shown = project.run("run", "--target", "sim", "sums/one").stdout
    assert "It ran with ROCm 10.0." in shown and "runs on the simulated MI300X" in shown
