"""Plain sphinx-build, as a contributor or Read the Docs runs it."""

import os
import re
import shutil
import sys
from pathlib import Path

import yaml

CHECKOUT = Path(__file__).resolve().parents[2]
SPHINX = [sys.executable, "-m", "sphinx", "-q"]
PAGE = "snippets/sums/wrong-total/index"


def build(guide, output, *variables, settings=CHECKOUT):
    """HIPGUIDE_ROOT names other cases, as an installed hipguide has its own."""
    environment = ["env", f"HIPGUIDE_ROOT={CHECKOUT}", *variables]
    return guide.run(*environment, *SPHINX, "-c", settings, guide.root, output)


def published(folder):
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in files if not path.parts[0].startswith(".")}


def test_any_folder_gets_the_same_site_and_drift_fails_every_run(guide, tmp_path):
    output = tmp_path / "my output"
    done = build(guide, output, "READTHEDOCS_CANONICAL_URL=https://example.org/en/latest/")
    assert done.returncode == 0, done.stdout
    assert published(output) == published(guide.site)
    assert f'"https://example.org/en/latest/{PAGE}.html"' in (output / f"{PAGE}.html").read_text()

    guide.replace(f"{PAGE}.md", "`2400", "`2401")
    for _ in range(2):
        done = build(guide, output)
        assert done.returncode == 1
        assert "`2401` is not in the output" in done.stdout

    guide.replace(f"{PAGE}.md", "`2401", "`2400")
    (guide.root / "docs/guides/tour.md").unlink()
    guide.write("docs/guides/other.md", "# Other\n")
    (output / "docs/mine.html").write_text("Not Sphinx's.")
    assert build(guide, output).returncode == 0
    assert not (output / "docs/guides/tour.html").exists()
    assert (output / "docs/mine.html").exists()


def test_a_missing_program_is_named(guide, tmp_path):
    unbuilt = tmp_path / "checkout"
    for folder in ["docs/_ext", "docs/_static", "docs/_templates"]:
        shutil.copytree(CHECKOUT / folder, unbuilt / folder)
    for file in ["conf.py", "docs/Doxyfile"]:
        shutil.copy(CHECKOUT / file, unbuilt / file)
    (tmp_path / "diff").symlink_to(shutil.which("diff"))
    with_tool = f"{tmp_path}:{CHECKOUT / 'build/bin'}"
    for path, words in [(tmp_path, "pip install ."), (with_tool, "install doxygen")]:
        done = build(guide, tmp_path / "output", f"PATH={path}", settings=unbuilt)
        assert done.returncode == 1
        assert done.stdout.splitlines()[0].endswith(words)
        assert "Traceback" not in done.stdout


def test_a_page_put_back_with_an_old_date_is_read(guide):
    guide.replace(f"{PAGE}.md", "`2400", "`2401")
    os.utime(guide.root / f"{PAGE}.md", (0, 0))
    guide.refused((guide.place(f"{PAGE}.md", "2401"), "not in the output"))


def packages_in(group):
    listing = (CHECKOUT / "tools/env/packages.txt").read_text()
    return set(" ".join(re.findall(rf"(?m)^{group}:(.*)", listing)).split())


def test_read_the_docs_installs_what_the_toolchain_has():
    settings = yaml.safe_load((CHECKOUT / ".readthedocs.yaml").read_text())
    from_pip = {name for name in packages_in("docs") if name != "doxygen"}
    wanted = (packages_in("build") | packages_in("docs")) - from_pip
    assert set(settings["build"]["apt_packages"]) == wanted

    requirements = (CHECKOUT / settings["python"]["install"][0]["requirements"]).read_text()
    pinned = set(re.findall(r"(?m)^([\w-]+)==\d", requirements))
    assert {name.removeprefix("python3-") for name in from_pip} - pinned == {"sphinx-autobuild"}
