"""A scratch project with cases of a test's own making, and the real hipguide to run on it."""

import json
import os
import shutil
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
HIPGUIDE = CHECKOUT / "build/bin/hipguide"

# Shell scripts stand for the programs where a test is about the runner and not about HIP.
FAILING = "echo 'values: 1 == 2'; echo 'assertions: 1 | 0 passed | 1 failed |'; exit 1\n"
PASSING = "echo 'assertions: 1 | 1 passed | 0 failed |'\n"
MANIFEST = """\
format = 1
title = "One is not two"
cause = "It is one."
fix = "Make it two."

[every_step]
host = ["bash {step}.sh"]

[[step]]
name = "broken"

[[step.expect]]
outcome = "check-fails"
output = ["1 == 2"]

[[step]]
name = "fixed"
"""
# MANIFEST is in format 1, where a test can add signatures and scan rules to the one file.
CURRENT_MANIFEST = MANIFEST.replace("format = 1", "format = 2")


def call(*command, status=0, **options):
    """Runs a command, which must exit with `status` unless that is None."""
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert status in (None, done.returncode), done.stdout + done.stderr
    return done


class Project:
    def __init__(self, root):
        self.root = root
        self.environment = {**os.environ, "HIPGUIDE_ROOT": str(root)}
        for shared in ["support", "include"]:
            shutil.copytree(CHECKOUT / "snippets" / shared, root / "snippets" / shared)

    def write(self, path, contents):
        file = self.root / "snippets" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return file

    def add_case(self, case="sums/one", manifest=MANIFEST, broken=FAILING, fixed=PASSING):
        self.write(f"{case}/case.toml", manifest)
        self.write(f"{case}/broken.sh", broken)
        self.write(f"{case}/fixed.sh", fixed)

    def add_matched_case(self, match, case="sums/one", **scripts):
        self.add_case(case, CURRENT_MANIFEST, **scripts)
        self.write(f"{case}/match.toml", match)

    def run(self, *arguments, status=0, program=HIPGUIDE):
        return call(program, *arguments, env=self.environment, status=status)

    def json(self, *arguments, status=0):
        return json.loads(self.run(*arguments, "--json", status=status).stdout)

    def results(self, *arguments, status=0):
        return self.json("check", *arguments, status=status)["results"]
