"""Runs Doxygen over the headers that readers copy."""

import shutil
import subprocess
from pathlib import Path

from .project import CHECKOUT, HEADERS, Project
from .report import Refusal
from .tracking import digest, state_of


def update_xml(project: Project, folder: Path) -> Path:
    """Returns the XML's folder. Breathe has its page read again whenever Doxygen runs."""
    settings = (CHECKOUT / "docs/Doxyfile").read_text()
    settings += f'INPUT = {HEADERS}\nOUTPUT_DIRECTORY = "{folder}"\n'
    state = digest([settings, *((path, state_of("file", path)) for path in project.headers)])
    stamp = folder / "accepted"
    if not project.headers or (stamp.exists() and stamp.read_text() == state):
        return folder / "xml"
    if not shutil.which("doxygen"):
        raise Refusal("the headers' page needs Doxygen. Install it: sudo apt-get install doxygen")
    folder.mkdir(parents=True, exist_ok=True)
    stamp.unlink(missing_ok=True)
    done = subprocess.run(
        ["doxygen", "-"],
        input=settings,
        cwd=project.root,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode != 0 or done.stderr:
        raise Refusal(done.stderr.replace(f"{project.root}/", "").strip() or "Doxygen failed")
    stamp.write_text(state)
    return folder / "xml"
