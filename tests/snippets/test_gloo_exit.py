"""A Gloo worker that is still alive when Python exits can hang the process, though only rarely."""

import importlib.util
import os
import re
import sys

import pytest
from projects import CHECKOUT, call

STARTS_GLOO = re.compile(r'ProcessGroupGloo\(|init_process_group\("gloo"')
CHECKS = [
    file
    for file in sorted(CHECKOUT.glob("snippets/*/*/check.py"))
    if STARTS_GLOO.search(file.read_text(encoding="utf-8-sig"))
]

# Runs a check, keeping its globals as Python would, and counts the workers that it leaves.
WATCHER = """
import os, time
from pathlib import Path
import torch.distributed as dist

def workers():
    names = []
    for thread in Path("/proc/self/task").iterdir():
        try:
            names.append((thread / "comm").read_text())
        except OSError:  # It has just ended.
            pass
    return names.count("pt_gloo_runloop\\n")

def workers_once(settled):
    deadline = time.monotonic() + 10
    while not settled(count := workers()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return count

probe = dist.ProcessGroupGloo(dist.HashStore(), 0, 1)
assert workers_once(lambda count: count > 0), "PyTorch has renamed Gloo's workers"
del probe

kept = {}
try:
    exec(Path("check.py").read_text(), kept)
except SystemExit as end:
    print(f"status {end.code}, workers {workers_once(lambda count: count == 0)}", flush=True)
os._exit(0)
"""


@pytest.mark.parametrize("check", CHECKS, ids=lambda file: file.parent.name)
def test_a_check_ends_its_groups_before_it_exits(check):
    if not importlib.util.find_spec("torch"):
        pytest.skip("PyTorch is not installed")
    subject = ["fixed.py"] if check.with_name("fixed.py").exists() else []
    environment = os.environ | {
        "GLOO_SOCKET_IFNAME": "lo",
        "PYTHONPATH": str(CHECKOUT / "snippets/support"),
    }
    done = call(sys.executable, "-B", "-c", WATCHER, *subject, cwd=check.parent, env=environment)
    assert done.stdout.endswith("status 0, workers 0\n")
