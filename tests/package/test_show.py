"""A page in the terminal, and colour."""

import os
import pty
import re
import subprocess

import pytest
from projects import HIPGUIDE, MANIFEST, call

PAGE = """\
## Who is affected

Users of {case}`sums/two`, or of {case}`the other
sum <sums/two>`. See [the *tour*](../../../docs/guides/tour.md) and [this](https://example.org/a_(b)).

## Cause

It prints {seen}`1 == 2 <broken@7>` after {seen}`#include <cuda/atomic>`, **not** `a * b * c`.
<!-- A note to the author. -->

```{run-grid} broken
Each lane.
```

| Flag | Means |
| --- | --- |
| `a\\|b` | Either. |

## Fix

```{not-run} needs a cluster
:language: bash
## kept
srun  *.sh
```

- One item, over
  two lines.
- Another.

## Confirm

\x1b[31mRun\x1b[0m it.
"""
SOURCE = '[[source]]\nurl = "https://example.org/1"\ntitle = "A report"\nquotes = ["It broke"]\n'


@pytest.fixture
def project(project):
    project.add_case(manifest=MANIFEST + SOURCE)
    project.add_case("sums/two", MANIFEST.replace("One is not two", "The second sum"))
    project.write("sums/one/index.md", PAGE)
    return project


def test_a_page_has_every_part_and_no_markup(project):
    page = project.run("show", "sums/one").stdout
    headings = ["Symptom", "Fix", "Cause", "Who is affected", "Confirm", "Sources"]
    assert re.findall(r"^== (.*)", page, re.MULTILINE) == headings
    for block in [
        "Cause:    It is one.\nFix:      Make it two.\nEvidence: host. Not yet run on MI300X.\n",
        "The check fails, and its output holds:\n    1 == 2\n",
        "    It broke\n",
        "+echo 'assertions: 1 | 1 passed | 0 failed |'\n",
        "It prints `1 == 2` after `#include <cuda/atomic>`, not `a * b * c`.\n",
        "[The site has a picture here: Each lane.]\n",
        "  Flag   Means\n  `a|b`  Either.\n",
        "    ## kept\n    srun  *.sh\n    (not run: needs a cluster)\n",
        "- One item, over two lines.\n- Another.\n",
        "\nRun it.\n",
        "- A report\n  https://example.org/1\n",
    ]:
        assert block in page
    assert (
        'Users of "The second sum" (sums/two), or of the other sum (sums/two). See the tour '
        "(docs/guides/tour.md) and this (https://example.org/a_(b))."
    ) in " ".join(page.split())
    assert "author" not in page


def test_the_fix_leaves_out_commands_that_build_only_the_check(project):
    build = 'build = ["make sum", "{check}", "c++ check.o doctest_main.o -o fixed"]\n'
    project.write("sums/one/case.toml", MANIFEST + build)
    page = project.run("show", "sums/one").stdout
    assert "+make sum\n" in page
    assert "c++" not in page


def test_a_page_has_the_recorded_runs_while_they_are_current(project):
    project.run("check", "sums/one")
    runs = project.run("show", "sums/one").stdout.partition("== Recorded runs\n")[2]
    broken = "$ bash broken.sh\n    values: 1 == 2\n    assertions: 1 | 0 passed | 1 failed |\n"
    assert f"    {broken}    (exit status 1)\n" in runs
    assert "    $ bash fixed.sh\n    assertions: 1 | 1 passed | 0 failed |\n" in runs
    assert "simulator" not in runs
    project.write("sums/one/broken.sh", "exit 1\n")
    assert "values: 1 == 2" not in project.run("show", "sums/one").stdout


def test_a_page_is_named_on_a_machine_without_proc(sandbox):
    machine = [*sandbox, "--tmpfs", "/proc", "--ro-bind", HIPGUIDE, "/hipguide"]
    report = call(*machine, "/hipguide", "doctor", "--no-kernel", status=1).stdout
    assert "page: /hipguide show " in report


def test_lists_nest_and_count(project):
    project.write("sums/one/index.md", "## Fix\n1. One\n   - Inner\n1. Two &#27;[31m\n")
    assert "1. One\n\n   - Inner\n2. Two\n" in project.run("show", "sums/one").stdout


def test_a_wide_table_becomes_a_list(project):
    project.write("sums/one/index.md", f"## Fix\n| A | B |\n| - | - |\n| 1 | {'word ' * 30}|\n")
    page = project.run("show", "sums/one").stdout
    assert "- A: 1\n  B: word word" in page
    assert max(len(line) for line in page.splitlines() if "word" in line) <= 100


def test_encodings_make_no_difference(project):
    clean = project.run("show", "sums/one").stdout
    project.write("sums/one/index.md", PAGE.replace("\n", "\r\n").encode("utf-16"))
    assert project.run("show", "sums/one").stdout == clean


def on_a_terminal(project, *arguments, **variables):
    ours, theirs = pty.openpty()
    environment = project.environment | {"TERM": "xterm", "NO_COLOR": ""} | variables
    with subprocess.Popen([HIPGUIDE, *arguments], env=environment, stdout=theirs) as process:
        os.close(theirs)
        output = b""
        try:
            while chunk := os.read(ours, 4096):
                output += chunk
        except OSError:  # The other end has closed.
            os.close(ours)
    assert process.returncode == 0
    return output.decode().replace("\r\n", "\n")


@pytest.mark.parametrize("verb", [["show"], ["run", "--target", "sim"]])
def test_colour_is_only_for_a_terminal_that_wants_it(project, verb):
    piped = project.run(*verb, "sums/one").stdout
    coloured = on_a_terminal(project, *verb, "sums/one")
    assert "\x1b[32m+echo" in coloured
    assert re.sub(r"\x1b\[\d+m", "", coloured) == piped
    assert on_a_terminal(project, *verb, "sums/one", NO_COLOR="1") == piped
