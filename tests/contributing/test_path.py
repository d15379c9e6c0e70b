"""CONTRIBUTING.md, step by step, in a tiny guide."""

import os
import re
import shutil
import subprocess
import urllib.request

import pytest
from projects import CHECKOUT, Project, call
from websockets.sync.client import connect

CASE = "sums/lane-count"
LOG = "[rank1]: ValueError: a wavefront of 64 lanes does not fit the mask\n"
BROKEN = """\
def compute() -> int:
    lanes = 32
    if lanes != 64:
        raise ValueError("a wavefront of 64 lanes does not fit the mask")
    return 1
"""


@pytest.fixture
def guide(tmp_path):
    guide = Project(tmp_path / "a guide")
    for shared in ["include", "support"]:
        shutil.rmtree(guide.root / "snippets" / shared)
    shutil.copytree(CHECKOUT / "tests/site/project/docs/chapters", guide.root / "docs/chapters")
    guide.write("support/case_check.py", (CHECKOUT / "snippets/support/case_check.py").read_text())
    for page in ["docs/errors.md", "docs/reference/support-files.md"]:
        guide.write(f"../{page}", (CHECKOUT / page).read_text())
    guide.write("../index.md", "# A guide\n\nText.\n\n```{site-contents}\n```\n")
    return guide


def fill_in(guide):
    folder = guide.root / "snippets" / CASE
    for file in folder.iterdir():
        text = file.read_text().replace("REPLACE ME: the text that names the reason", "not fit")
        text = text.replace('"check-fails"', '"run-fails"').replace("REPLACE-ME", "1")
        file.write_text(text.replace("REPLACE ME", "Written"))
    (folder / "broken.py").write_text(BROKEN)
    (folder / "fixed.py").write_text(BROKEN.replace("32", "64"))
    manifest = (folder / "match.toml").read_text()
    rule = re.search(r"# \[\[scan\]\]\n(# .*\n)+", manifest)[0]
    (folder / "match.toml").write_text(manifest.replace(rule, rule.replace("# ", "")))


def test_one_folder_reaches_the_site_explain_and_scan(guide, tmp_path):
    (tmp_path / "my.log").write_text(LOG)
    (tmp_path / "other.log").write_text(LOG.replace("64", "32").replace("rank1", "rank7"))
    (tmp_path / "train.py").write_text("tile = 32\nlanes = 32\n")
    before = {path: path.read_bytes() for path in guide.root.rglob("*") if path.is_file()}

    guide.run("new", CASE, "--kind", "python", "--from-log", tmp_path / "my.log")
    guide.run("check", status=1)
    fill_in(guide)
    assert [result["outcome"] for result in guide.results()] == ["run-fails", "passes"]

    call(CHECKOUT / "docs/build-site", env=guide.environment)
    site = guide.root / "build/site"
    message = "a wavefront of 64 lanes does not fit the mask"
    assert message in (site / f"snippets/{CASE}/index.html").read_text()
    index = (
        (site / "docs/errors.html").read_text().partition("<article")[2].partition("</article")[0]
    )
    assert message in index
    assert f"snippets/{CASE}/index.html" in index

    assert guide.json("explain", tmp_path / "other.log")["matches"][0]["id"] == CASE
    (finding,) = guide.json("scan", tmp_path / "train.py", status=1)["findings"]
    assert (finding["id"], finding["line"]) == (CASE, 2)

    touched = {
        path.parent
        for path in guide.root.rglob("*")
        if path.is_file()
        and not path.is_relative_to(guide.root / "build")
        and before.get(path) != path.read_bytes()
    }
    assert touched == {guide.root / "snippets" / CASE}


def fetch(address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(address, timeout=120) as reply:
        return reply.read().decode()


def test_the_preview_follows_each_save(guide, tmp_path):
    (tmp_path / "my.log").write_text(LOG)
    guide.run("new", CASE, "--kind", "python", "--from-log", tmp_path / "my.log")
    fill_in(guide)
    fixed = guide.root / "snippets" / CASE / "fixed.py"
    right = fixed.read_text()
    fixed.write_text("raise SystemExit('<b>not yet</b>')\n")

    command = ["timeout", "300", CHECKOUT / "docs/preview", CASE, "--port", "0"]
    with subprocess.Popen(command, env=guide.environment, stdout=subprocess.PIPE, text=True) as run:
        try:
            verdict, address = run.stdout.readline().split()
            assert verdict == "FAILED:"
            assert address.startswith("http://127.0.0.1:")
            assert "&lt;b&gt;not yet" in fetch(address)
            reloads = re.search(r'WebSocket\("(ws://127\.0\.0\.1:[^"]+)', fetch(address))[1]

            with connect(reloads, proxy=None) as browser:
                (tmp_path / "saved").write_text(right)
                os.replace(tmp_path / "saved", fixed)
                assert run.stdout.readline() == f"ok: {address}\n"
                assert browser.recv(timeout=120) == "refresh"
            assert "Who is affected" in fetch(address)

            guide.write(f"{CASE}/index.md", "## Cause\n\nText.\n")
            assert run.stdout.readline() == f"FAILED: {address}\n"
            assert "`## Fix` is missing" in fetch(address)
        finally:
            run.terminate()


def test_the_preview_refuses_an_unknown_case(guide):
    done = call(CHECKOUT / "docs/preview", "sums/absent", env=guide.environment, status=2)
    assert "there is no case" in done.stderr
