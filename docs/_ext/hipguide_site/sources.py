"""A case's files: to read, to download, and as one archive."""

import gzip
import io
import tarfile
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from .catalog_guard import used_files
from .page import Page
from .project import PROJECT, read_text
from .report import Case
from .widgets import (
    caption,
    code,
    download,
    dropdown,
    joined,
    language_of,
    literal,
    paragraph,
    prose,
)


def file_view(page: Page, path: str, name: str, title: str = "") -> nodes.Element:
    text = code(page.show(path), language_of(name))
    return dropdown([title or literal(name)], caption("Download ", download(path, name)), text)


def write_archive(app: Sphinx, page: str, _template: str, _context: Any, _tree: Any) -> None:
    """Beside a case's page. The same files give the same bytes."""
    project = PROJECT.get()
    case = project.cases.get(page)
    if case is None or not (files := used_files(project, case)):
        return
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for file in files:
            data = read_text(project.root / file.path).encode()
            member = tarfile.TarInfo(f"{case.slug}/{file.name}")
            member.size = len(data)
            member.mode = 0o755 if data.startswith(b"#!") else 0o644
            archive.addfile(member, io.BytesIO(data))
    path = app.outdir / case.folder / f"{case.slug}.tar.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(packed.getvalue(), mtime=0))


def source_files(page: Page, case: Case) -> list[nodes.Node]:
    files = used_files(page.project, case)
    if not files:
        return []
    step_sources = [step.source for step in case.steps]
    own = [file for file in files if not file.shared]
    own.sort(key=lambda f: step_sources.index(f.name) if f.name in step_sources else len(files))
    name = f"{case.slug}.tar.gz"
    archive = nodes.reference("", "", literal(name), refuri=name, classes=["download"])
    words = " holds every file. Unpack it anywhere, and run a transcript's commands in its folder."
    if "simulated" in case.evidence:
        words += " On a real GPU, leave out `hipguide sim` and its options."
    content: list[nodes.Node] = [paragraph(archive, *prose(words))]
    content += [file_view(page, file.path, file.name) for file in own]
    if shared := [download(file.path, file.name) for file in files if file.shared]:
        content.append(caption("Shared with other cases: ", *joined(shared, ", ")))
    return content
