"""Records on the site, and the list of untrue pages. One scratch guide serves every test."""

import shutil

import pytest
from bs4 import BeautifulSoup
from made_up_records import GPU, ON_DEVICE, make_up_record
from projects import CHECKOUT, PASSING, Project

PROSE = "".join(f"## {h}\n\nText.\n\n" for h in ["Who is affected", "Cause", "Fix", "Confirm"])
PASSED = "assertions: 1 | 1 passed | 0 failed |\n"
KNOWN = '[[step.expect]]\ntarget = "mi300x"\noutcome = "passes"\n\n[[step]]\nname = "fixed"'
SLUGS = ["agrees", "differs", "known", "stale"]


@pytest.fixture(scope="module")
def guide(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("guide"))
    for shared in ["support", "include"]:
        shutil.rmtree(project.root / "snippets" / shared)
    for slug in SLUGS:
        manifest = ON_DEVICE.replace("One is not two", slug.title())
        if slug == "known":
            manifest = manifest.replace('[[step]]\nname = "fixed"', KNOWN)
        project.add_case(f"sums/{slug}", manifest)
        project.write(f"sums/{slug}/index.md", PROSE)
    project.write("../index.md", "# A guide\n\nText.\n\n```{site-contents}\n```\n")
    project.write("../docs/status.md", (CHECKOUT / "docs/status.md").read_text())
    project.write(
        "../docs/chapters/sums.md", "---\npart: kernels\norder: 1\n---\n# Sums\n\nText.\n"
    )

    results = {(result["id"][5:], result["variant"]): result for result in project.results()}
    timed = f"time on {GPU}: 12.5 us a launch\n{PASSED}"
    make_up_record(project, results["agrees", "broken"])
    make_up_record(project, results["agrees", "fixed"], timed)
    make_up_record(project, results["differs", "broken"], f"<b>bold</b>\n{PASSED}", 0)
    make_up_record(project, results["known", "broken"], PASSED, 0)
    make_up_record(project, results["stale", "fixed"], "", 1, microseconds=[99.5])
    project.write("sums/stale/fixed.sh", PASSING * 2)
    project.run("check")
    return project


@pytest.fixture(scope="module")
def read(guide):
    guide.run(program=CHECKOUT / "docs/build-site")
    site = shutil.copytree(guide.root / "build/site", guide.root / "build/kept")
    return lambda page: BeautifulSoup((site / f"{page}.html").read_text(), "html.parser").article


def rows(section):
    return [[cell.get_text() for cell in row.select("td")] for row in section.select("tbody tr")]


def test_the_status_page_counts_records_and_lists_every_disagreement(read):
    status = read("docs/status")
    assert "mi300x: 2" in status.get_text()
    date, gpu, software, *counts = rows(status.select_one("#runs-on-an-mi300x"))[0]
    assert (date, gpu, counts) == ("2001-02-03", GPU, ["3", "1", "1"])
    assert "amdgpu 1.2.3" in software

    differs, known = rows(status.select_one("#disagreements"))
    assert differs[0].startswith("Differs") and known[0].startswith("Known")
    assert differs[1:3] == known[1:3] == ["fails its check", "passes"]
    assert "expected that the check fails, but it passes" in differs[3]
    assert known[3] == "The case expects this difference."
    assert [row[1] for row in rows(status.select_one("#timings"))] == ["12.5 µs"]


def test_a_case_shows_its_records(read):
    agrees, differs, _, stale = (read(f"snippets/sums/{slug}/index") for slug in SLUGS)
    assert f"passes on {GPU}, at 12.5 µs a launch" in agrees.get_text()
    assert "not yet run" not in agrees.get_text()
    assert "an MI300X did not do as this page says" in differs.get_text()
    assert "<b>bold</b>" in differs.select_one("#transcripts").get_text()
    assert "changed since it was run on MI300X" in stale.get_text()
    assert stale.select("#evidence .hg-stale")


def test_untrue_pages_are_those_of_failing_cases_and_of_wrong_quotations(guide, read):
    script = CHECKOUT / "ci/untrue-pages"
    guide.write("sums/differs/broken.sh", PASSING)
    assert "sums/differs has no current result" in guide.run(program=script, status=2).stderr

    guide.write("sums/known/index.md", PROSE + "It prints {seen}`1 == 3`.\n")
    guide.write("sums/agrees/index.md", PROSE + "It prints {seen}`1 == 2`.\n")
    guide.write("sums/stale/case.toml", ON_DEVICE + '[needs]\nprograms = ["no-such-tool"]\n')
    guide.run("check", status=1)
    report = guide.run(program=script, status=1).stdout
    assert [line for line in report.splitlines() if line.startswith("#")] == [
        "# Untrue pages: 2",
        "## `snippets/sums/differs/index.md`",
        "## `snippets/sums/known/index.md`",
        "# Cases not checked in full: 1",
    ]
    assert "expected that the check fails, but it passes" in report
    assert "`1 == 3` is not in the output" in report
