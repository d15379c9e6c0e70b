"""The forms of a report, and the exit status."""

import re
import socket

import pytest
from doctor.harness import HIPGUIDE, PROJECT, examine, on_box, run

SOURCES = "".join(path.read_text() for path in (PROJECT / "src/doctor").glob("*.cpp"))


def test_every_case_that_doctor_names_exists():
    named = set(re.findall(r'"([a-z][a-z0-9-]*/[a-z0-9-]+)"', SOURCES))
    assert len(named) > 30
    assert {
        case for case in named if not (PROJECT / "snippets" / case / "case.toml").exists()
    } == set()


def test_the_manual_lists_every_check():
    manual = (PROJECT / "docs/reference/doctor.md").read_text()
    checks = examine("no-driver", "--python", "false", kernel=True)
    assert len(checks) > 30
    assert [name for name in checks if f"`{name}`" not in manual] == []


def test_json_fields():
    report = examine("no-kfd", "--node", "n7").json
    assert (report["format"], report["verdict"], report["node"]) == (1, "fail", "n7")
    assert len(report["not_checked"]) == 2
    for check in report["checks"]:
        assert check.keys() == {"layer", "name", "status", "detail", "fault", "fix", "id"}


def test_text_ends_with_the_first_broken_layer():
    lines = on_box("no-kfd", HIPGUIDE, "doctor", "--python", "false").stdout.splitlines()
    assert "1. Driver and devices (kfd), and the fault is in the launch" in lines[-1]
    assert any(line.endswith(" show containers/container-no-devices") for line in lines)


def test_a_warning_fails_only_when_strict():
    command = ("mi300x-cpx", HIPGUIDE, "doctor", "--no-kernel", "--quiet")
    lenient = on_box(*command)
    assert (lenient.returncode, on_box(*command, "--strict").returncode) == (0, 1)
    assert "warn    partitions" in lenient.stdout
    assert "  ok " not in lenient.stdout


@pytest.mark.parametrize(
    "options",
    [
        ("--json", "--markdown"),
        ("--gpus", "0"),
        ("--timeout", "nan"),
        ("--python", ""),
        ("--compare",),
        ("--compare", "a", "--python", "b"),
    ],
)
def test_bad_usage(options):
    result = run(HIPGUIDE, "doctor", *options)
    assert (result.returncode, result.stdout) == (2, "")
    assert "--" in result.stderr


def test_markdown_holds_no_names_secrets_or_markup(tmp_path):
    python = tmp_path / "projectx" / "python3"
    python.parent.mkdir()
    python.write_text(
        '#!/bin/sh\necho "$USER@$(uname -n) $HF_TOKEN rack9 /home/bob/venv \\` | <b>'
        ' [/data/bob/a.so] https://bob:hunter2@rack9.example/x 10.1.2.3" >&2; exit 1\n'
    )
    python.chmod(0o755)
    env = {"USER": "alice", "HF_TOKEN": "hf_abcdef123", "HIP_VISIBLE_DEVICES": "0,hunter2"}
    options = ("--markdown", "--no-kernel", "--python", python, "--node", "rack9.example")
    text = on_box("mi300x", HIPGUIDE, "doctor", *options, env=env).stdout
    for private in ("alice", "hf_abc", "hunter2", "projectx", "bob", "rack9", str(tmp_path)):
        assert private not in text
    assert not re.search(rf"\b{re.escape(socket.gethostname())}\b", text)
    assert "`` cannot examine .../python3: " in text
    assert (
        "USER@HOST SECRET HOST ... ` \\| <b> [.../a.so] https://SECRET@HOST/... ADDRESS ``" in text
    )
    assert "/dev/kfd opens" in text
