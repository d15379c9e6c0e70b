"""The page being read. Whatever it takes from outside goes through here, so that Sphinx knows."""

from docutils import nodes
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from .project import PROJECT, read_text
from .report import Case
from .tracking import Notes, notes_in, state_of

logger = logging.getLogger(__name__)


class Mistake(Exception):
    """An author's mistake in a role or directive, which reports it with the page and line."""


class Page:
    def __init__(self, document: nodes.document) -> None:
        self.document = document
        self.name: str = document.settings.env.docname
        self.project = PROJECT.get()
        self.notes = notes_in(document.settings.env).setdefault(self.name, Notes())
        self.own_case = self.project.cases.get(self.name)

    def refuse(self, line: int | None, message: str) -> None:
        logger.error("%s", message, location=f"{self.document['source']}:{line or 1}")

    def depend(self, kind: str, name: str = "") -> None:
        self.notes.inputs[kind, name] = state_of(kind, name)

    def case(self, case_id: str, needs: str = "case") -> Case:
        """With `needs="title"` the page is not rebuilt when only the case's runs change."""
        if case_id not in self.project.catalog:
            raise Mistake(f"there is no case {case_id}")
        self.depend(needs, case_id)
        return self.project.catalog[case_id]

    def read(self, path: str) -> str:
        self.document.settings.env.note_dependency(path)
        return read_text(self.project.root / path)

    def show(self, path: str) -> str:
        self.notes.shown.append(path)
        return self.read(path)

    def address(self, page: str) -> str | None:
        """From this page. None where a preview leaves the other out."""
        is_built = page in self.project.pages
        return relative_uri(f"{self.name}.html", f"{page}.html") if is_built else None

    def link(self, page: str, *content: nodes.Node, anchor: str = "") -> nodes.Element:
        if (uri := self.address(page)) is None:
            return nodes.inline("", "", *content)
        uri += f"#{anchor}" if anchor else ""
        return nodes.reference("", "", *content, refuri=uri, internal=True)

    def section(self, title: str, *content: nodes.Node) -> nodes.section:
        section = nodes.section("", nodes.title("", title), *content)
        section["names"].append(nodes.fully_normalize_name(title))
        self.document.note_implicit_target(section, section)
        return section
