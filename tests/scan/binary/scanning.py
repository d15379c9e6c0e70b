"""What `hipguide scan` says about a binary."""

import json
import subprocess

from projects import HIPGUIDE

EMPTY = "language/missing-return-empty-kernel"
TRAPS = "numerics/fp8-ocp-traps-gfx942"
SPILLS = "performance/default-bounds-spill"


class Scan:
    def __init__(self, path, **options):
        done = subprocess.run(
            [HIPGUIDE, "scan", "--json", path], capture_output=True, text=True, **options
        )
        assert done.returncode in (0, 1, 2) and done.stdout, done.stderr
        report = json.loads(done.stdout)
        self.findings = report["findings"]
        self.members = {entry["member"]: entry for entry in report["binaries"]}
        if any(entry["damage"] for entry in report["binaries"]):
            assert done.returncode == 2

    def __getitem__(self, field):
        """A field of the only entry."""
        (entry,) = self.members.values()
        return entry[field]

    def messages(self, case):
        return [finding["message"] for finding in self.findings if finding["id"] == case]
