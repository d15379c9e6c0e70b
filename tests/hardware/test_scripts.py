"""The scripts of tools/hardware. Small stand-ins take the places of docker and gh."""

import os

import pytest
from made_up_records import ON_DEVICE, make_up_record
from projects import CHECKOUT

TOOLS = CHECKOUT / "tools/hardware"
HEAD = "1f" * 20


@pytest.fixture
def stand_in(project, tmp_path):
    def add(name, script):
        program = tmp_path / "bin" / name
        program.parent.mkdir(exist_ok=True)
        program.write_text(f"#!/bin/bash\n{script}\n")
        program.chmod(0o755)

    project.environment["PATH"] = f"{tmp_path}/bin:{project.environment['PATH']}"
    return add


@pytest.mark.parametrize(
    ("number", "commit", "answer", "printed"),
    [
        ("", "", "", "the workflow's own"),
        ("7", HEAD, f"open {HEAD}", HEAD),
        ("7", HEAD, f"open {'2e' * 20}", None),
        ("7", HEAD, f"closed {HEAD}", None),
        ("8", HEAD, f"open {HEAD}", None),
        ("7", HEAD[:12], f"open {HEAD[:12]}", None),
        ("7", "main", "open main", None),
        ("7", "", f"open {HEAD}", None),
        ("", HEAD, f"open {HEAD}", None),
    ],
)
def test_only_the_commit_that_was_approved_runs(project, stand_in, number, commit, answer, printed):
    stand_in("gh", f"[[ $2 == repos/a/b/pulls/7 ]] || exit 2; echo '{answer}'")
    project.environment.update(GITHUB_SHA="the workflow's own", GITHUB_REPOSITORY="a/b")
    done = project.run(
        number, commit, program=CHECKOUT / "ci/approved-commit", status=0 if printed else 2
    )
    assert done.stdout == (f"{printed}\n" if printed else "")


def test_the_container_gets_one_folder_and_no_network_or_privilege(project, stand_in):
    stand_in("docker", '[[ $1 != build ]] || echo built > "$3"; printf "%s\\n" "$@"')
    (project.root / "guide").touch()
    arguments = ["--image", "some/image", "--source", project.root, "echo", "two words"]
    done = project.run(*arguments, program=TOOLS / "in-container")
    assert {"IMAGE=some/image", str(CHECKOUT / "tools")} <= set(done.stderr.splitlines())

    words = done.stdout.splitlines()

    def values(option):
        return [words[index + 1] for index, word in enumerate(words) if word == option]

    assert words[-3:] == ["built", "echo", "two words"]
    assert values("--volume") == [f"{project.root}:/hipguide"]
    assert (values("--network"), values("--cap-drop")) == (["none"], ["ALL"])
    assert values("--security-opt") == ["no-new-privileges"]
    assert values("--user") == [f"{os.getuid()}:{os.getgid()}"]
    assert values("--env") == ["HOME=/tmp", "ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"]
    assert "--privileged" not in words


def test_the_readme_counts_cannot_be_untrue(project):
    def counts(*arguments, status=0):
        return project.run(*arguments, program=TOOLS / "evidence-counts", status=status)

    readme = project.write("../README.md", "Before.\n")
    project.add_case("sums/device", ON_DEVICE)
    project.add_case("sums/skipped", ON_DEVICE + '[needs]\nprograms = ["no-such-tool"]\n')
    assert "has no lines" in counts(status=2).stderr
    readme.write_text("Before.\n<!-- evidence-counts -->\n<!-- /evidence-counts -->\nAfter.\n")
    counts(status=1)
    counts("--write")
    written = readme.read_text()
    assert all(text in written for text in ["Before.", " 2 cases", "`simulated: 2`", "`mi300x: 0`"])

    results = project.results()
    counts("--write")
    assert readme.read_text() == written, "the counts do not depend on what ran here"
    project.add_case("sums/new", ON_DEVICE)
    counts()
    for old, new in [
        ("simulated: 2", "simulated: 4"),
        ("mi300x: 0", "mi300x: 1"),
        ("least", "most"),
    ]:
        readme.write_text(written.replace(old, new))
        counts(status=1)
    readme.write_text(written)
    make_up_record(project, results[1])
    assert "`mi300x: 1`" in counts(status=1).stdout
