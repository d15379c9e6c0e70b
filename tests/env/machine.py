"""A machine for ./guide's scripts. Small scripts stand in for mmdebstrap and bubblewrap, so that
failures can be staged and nothing is downloaded."""

import os
import subprocess

from projects import CHECKOUT

LOAD = f"""
set -euo pipefail
checkout='{CHECKOUT}'
for part in messages packages toolchain bootstrap; do source "$checkout/tools/env/$part.sh"; done
"""
# The root is the argument after the suite.
MAKE_ROOT = (
    "while [[ $1 != forky ]]; do shift; done; "
    'mkdir -p "$2"/{usr/bin,etc/dpkg/dpkg.cfg.d}; echo >>"$CALLS"'
)


class Machine:
    def __init__(self, folder):
        self.folder = folder
        self.cache = folder / "cache"
        self.environment = {
            "PATH": f"{folder}/bin:{os.environ['PATH']}",
            "HOME": str(folder),
            "HIPGUIDE_CACHE": str(self.cache),
            "CALLS": str(folder / "calls"),
        }
        self.install("bin/bwrap", "true")
        self.install("bin/mmdebstrap", MAKE_ROOT)
        self.install("bin/df", "echo Avail; echo 100000")
        self.install("bin/sync", "true")
        self.install("cache/host/usr/share/keyrings/debian-archive-keyring.gpg", "")

    def install(self, path, script):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(f"#!/bin/bash\n{script}\n")
        (self.folder / path).chmod(0o755)

    def start(self, script):
        return subprocess.Popen(
            ["bash", "-c", LOAD + script],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def run(self, script, status=0):
        process = self.start(script)
        output = process.communicate()[0]
        assert process.returncode == status, output
        return output

    def roots(self):
        return sorted(path.name.split("-")[0] for path in self.cache.glob("*-????????????"))
