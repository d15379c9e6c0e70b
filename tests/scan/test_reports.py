"""The three formats."""

import json
import os
from pathlib import Path

import pytest
from scan.scanning import HAZARD, HAZARD_ID, report, run, write


def test_text_is_a_plan_then_diagnostics_then_a_summary(tmp_path):
    job = "export NCCL_NVLS_ENABLE=1\nnvidia-smi\n"
    write(tmp_path, {"a.cu": f"\n  /* é */ {HAZARD}{HAZARD}", "job.sh": job})
    lines = run(tmp_path, ".", status=1).stdout.splitlines()
    assert lines[:2] == ["Blocks the job:", "    1  profiling/nvidia-smi-missing"]
    assert lines[4:6] == ["Gives wrong results, with no error:", f"    2  {HAZARD_ID}"]
    assert lines[8].startswith("Is only slow")
    assert lines[14].startswith("a.cu:2:15: warning: ")
    assert lines[14].endswith(f" [{HAZARD_ID}]")
    assert lines[15].strip() == "/* é */ y = __fsqrt_rn(x);"
    assert lines[-1].startswith("4 findings in 2 files read.")


def test_only_the_text_folds_repeats(tmp_path):
    write(tmp_path, {"a.cu": HAZARD * 3, "b.cu": HAZARD * 2})
    text = run(tmp_path, ".", status=1).stdout
    assert text.count("warning:") == 1
    assert "  4 more, which --all prints: a.cu:2,3; b.cu:1,2\n" in text
    assert run(tmp_path, "--all", ".", status=1).stdout.count("warning:") == 5
    assert len(report(tmp_path)["findings"]) == 5


def test_each_dependency_has_one_verdict_and_its_places(tmp_path):
    files = {
        "requirements.txt": "torch\nray==2.44.1\npeft\npynvml\nnatten\n",
        "setup.sh": "pip install torch\n",
        "train.py": "import torch\n",
    }
    write(tmp_path, files)
    lines = run(tmp_path, ".", status=1).stdout.split("Dependencies:\n")[1].split("\n\n")[0]
    assert [line.split(" [")[0] for line in lines.splitlines() if line[2] != " "] == [
        "  torch: has a ROCm build (requirements.txt:1; setup.sh:1)",
        "  natten: needs a ROCm build, and may have none (requirements.txt:5)",
        "  pynvml: has no port, and is optional or already chosen for ROCm (requirements.txt:4)",
        "  Work after the changes above: ray",
        "  Work as they are: peft",
    ]


def test_names_and_lines_cannot_drive_a_terminal(tmp_path):
    write(tmp_path, {"a\n\033[2J.cu": "y = __fsqrt_rn(x); // \033[2J"})
    text = run(tmp_path, ".", status=1).stdout
    assert "\033" not in text
    assert "\na??[2J.cu:1:5: " in text


def test_a_clean_tree(tmp_path):
    write(tmp_path, {"a.cu": "int tile = 32;"})
    assert run(tmp_path, ".", status=0).stdout == "0 findings in 1 file read.\n"
    assert report(tmp_path, status=0)["findings"] == []
    [only] = json.loads(run(tmp_path, "--sarif", ".", status=0).stdout)["runs"]
    assert only["results"] == []


def test_json_survives_a_name_that_is_not_utf8(tmp_path):
    write(tmp_path, {"\udcff.cu": HAZARD})
    [finding] = report(tmp_path, status=1)["findings"]
    assert (finding["file"], finding["line"], finding["id"]) == ("\ufffd.cu", 1, HAZARD_ID)
    assert "sqrtf" in finding["message"]


def test_sarif(tmp_path):
    write(tmp_path, {"a b#.cu": "#include <mma.h>\n" + HAZARD * 2})
    log = json.loads(run(tmp_path, "--sarif", ".", status=1).stdout)
    assert log["version"] == "2.1.0"
    [only] = log["runs"]
    driver = only["tool"]["driver"]
    assert driver["name"] == "hipguide"
    assert [rule["id"] for rule in driver["rules"]] == [HAZARD_ID, "libraries/wmma"]
    assert len(only["results"]) == 3
    for line, result in enumerate(only["results"], 1):
        assert driver["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
        assert result["message"]["text"]
        [location] = result["locations"]
        assert location["physicalLocation"]["artifactLocation"] == {"uri": "a%20b%23.cu"}
        assert location["physicalLocation"]["region"]["startLine"] == line


def test_each_format_counts_and_names_what_was_not_read(tmp_path):
    write(tmp_path, {"a.cu": "", "cut.whl": b"PK\3\4" + bytes(100)})
    lines = run(tmp_path, ".", status=2).stdout.splitlines()
    assert lines[1].startswith("  cut.whl: its list of members is missing")
    assert lines[-1] == "0 findings in 1 file read; 1 not read in full."
    result = report(tmp_path, status=2)
    assert (result["unread"], result["problems"][0]["file"]) == (1, "cut.whl")
    [only] = json.loads(run(tmp_path, "--sarif", ".", status=2).stdout)["runs"]
    [invocation] = only["invocations"]
    assert not invocation["executionSuccessful"]
    [notification] = invocation["toolExecutionNotifications"]
    assert notification["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "cut.whl"


@pytest.fixture
def sarif_validator():
    jsonschema = pytest.importorskip("jsonschema")
    named = os.environ.get("HIPGUIDE_SARIF_SCHEMA")
    packaged = Path("/usr/share/cargo/registry").glob("serde-sarif-*/src/schema.json")
    path = Path(named) if named else next(packaged, None)
    if path is None:
        pytest.skip("no schema: install librust-serde-sarif-dev, or set HIPGUIDE_SARIF_SCHEMA")
    schema = json.loads(path.read_text())
    return jsonschema.validators.validator_for(schema)(schema)


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"clean.cu": ""}, 0),
        ({"a b#.cu": "#include <mma.h>\n" + HAZARD * 2, "\udcff.cu": HAZARD}, 1),
        ({"cut-short.whl": b"PK\3\4" + bytes(100)}, 2),
    ],
    ids=["clean", "findings", "unreadable"],
)
def test_sarif_is_valid_against_the_schema(tmp_path, sarif_validator, files, status):
    write(tmp_path, files)
    log = json.loads(run(tmp_path, "--sarif", ".", status=status).stdout)
    sarif_validator.validate(log)
    log["runs"][0]["columnKind"] = "bytes"
    assert not sarif_validator.is_valid(log)
