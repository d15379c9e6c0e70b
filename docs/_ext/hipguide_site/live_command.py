"""Runs the quick commands that reference pages show."""

import shlex
import subprocess
from functools import cache
from pathlib import Path

from .project import CHECKOUT
from .report import Command

SECONDS = 20
TIMED_OUT = 124
VERBS_THAT_WRITE = {"check", "new", "run"}


def why_not_live(line: str) -> str:
    """Why a page may not run this command, or "" if it may."""
    try:
        program, *arguments = shlex.split(line)
    except ValueError as error:
        return f"cannot read the command: {error}"
    if program not in ("hipguide", "./guide") or (program == "./guide" and arguments != ["--help"]):
        return "a page can run only `hipguide ...` and `./guide --help`"
    if VERBS_THAT_WRITE.intersection(arguments[:1]) and "--help" not in arguments:
        return f"`hipguide {arguments[0]}` writes files; show a step with {{transcript}} instead"
    if arguments[:1] == ["doctor"] and "--help" not in arguments:
        return "that would describe the machine that builds the site; stage one with `sim --box`"
    return ""


@cache
def run_live(root: Path, line: str) -> Command:
    words = shlex.split(line)
    if words[0] == "./guide":
        words[0] = str(CHECKOUT / "guide")
    try:
        done = subprocess.run(
            words,
            cwd=root,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return Command(line, f"stopped after {SECONDS} seconds", TIMED_OUT)
    output = done.stdout.decode(errors="replace").replace(f"{root}/", "")
    return Command(line, output, done.returncode)
