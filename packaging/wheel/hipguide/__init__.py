"""Starts the static program that this package holds."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these, and the program and its children would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "bin/hipguide", ["hipguide", *sys.argv[1:]])
