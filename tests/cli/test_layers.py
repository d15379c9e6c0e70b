"""The design of src/: libraries that depend one way, of which only the verbs print."""

import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "src"
PARTS = re.findall(
    r"^add_part\((\S+) O[02](.*)\)$", (SOURCE / "CMakeLists.txt").read_text(), re.MULTILINE
)
FOLDERS = [folder for folder, _ in PARTS]
# Programs of their own, whose output the libraries read.
PROGRAMS = {"doctor/probe/probe.cpp"}
# Watches over what the verbs write.
WATCHERS = {"support/standard_output.cpp"}
COMMENTS_AND_STRINGS = re.compile(
    r"""//[^\n]*|R"(\w*)\(.*?\)\1"|'(?:\\.|[^\\'\n])'|"(?:\\.|[^\\"\n])*\"""", re.DOTALL
)
WRITES = re.compile(r"\b(?:cout|stdout|printf|puts|putchar|write\(STDOUT_FILENO)\b")


def sources(folder):
    found = sorted((SOURCE / folder).rglob("*.[ch]pp"))
    assert found
    return {str(path.relative_to(SOURCE)): path.read_text() for path in found}


def usable_by(folder):
    """The folder itself, those that its add_part names, and those that they may use."""
    earlier = {Path(each).name: each for each in FOLDERS[: FOLDERS.index(folder)]}
    names = set(dict(PARTS)[folder].split()) - {"staging"}  # Only the simulator's header.
    assert names <= set(earlier), f"{folder} uses a library that is declared after it"
    return {folder}.union(*(usable_by(earlier[name]) for name in names))


def test_each_folder_is_a_library():
    folders = {path.name for path in SOURCE.iterdir() if path.is_dir()}
    assert folders == {folder.split("/")[0] for folder in FOLDERS}


@pytest.mark.parametrize("folder", FOLDERS)
def test_includes_point_one_way(folder):
    allowed = (*(f"{each}/" for each in usable_by(folder)), "hipguide/sim/")
    assert [
        f"{name} includes {header}"
        for name, text in sources(folder).items()
        for header in re.findall(r'^#include "(.*/.*)"', text, re.MULTILINE)
        if not header.startswith(allowed)
    ] == []


def test_only_the_verbs_write_to_standard_output():
    writers = {
        name
        for folder in FOLDERS
        for name, text in sources(folder).items()
        if WRITES.search(COMMENTS_AND_STRINGS.sub("", text))
    }
    assert "cli/explain.cpp" in writers
    assert {name for name in writers if not name.startswith("cli/")} == PROGRAMS | WATCHERS
