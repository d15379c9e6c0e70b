"""Runs the real hipguide scan on files of a test's making."""

import json
import os
import subprocess
from pathlib import Path

from projects import CHECKOUT, HIPGUIDE

HAZARD = "y = __fsqrt_rn(x);\n"
KERNEL = f"__global__ void k(float x, float y) {{\n{HAZARD}}}\n"
HAZARD_ID = "numerics/fsqrt-rn-approximate"


def write(folder, files):
    for name, contents in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())


def run(folder, *arguments, status=None):
    done = subprocess.run(
        [HIPGUIDE, "scan", *arguments],
        cwd=folder,
        env={**os.environ, "HIPGUIDE_ROOT": str(CHECKOUT)},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
        check=False,
    )
    assert done.returncode in ((0, 1) if status is None else (status,)), done.stdout + done.stderr
    return done


def report(folder, *arguments, status=None):
    return json.loads(run(folder, "--json", *(arguments or ["."]), status=status).stdout)


def unread(folder, *arguments):
    """What a scan that finds nothing says it could not read. It must not pass."""
    result = report(folder, *arguments, status=2)
    assert result["findings"] == []
    assert result["unread"] > 0
    return [f"{problem['file']}: {problem['message']}" for problem in result["problems"]]


def files_with_findings(folder, *arguments):
    return [finding["file"] for finding in report(folder, *arguments)["findings"]]


def found(folder, text, name="kernel.cu"):
    """The line and the case's slug of each finding."""
    write(folder, {name: text})
    findings = report(folder, name)["findings"]
    return [(finding["line"], Path(finding["id"]).name) for finding in findings]
