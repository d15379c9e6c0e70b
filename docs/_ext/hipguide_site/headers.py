"""The pages of shared files: the headers that readers copy, and the examples' support files."""

import posixpath

from docutils import nodes

from .directives import CheckedDirective
from .page import Page
from .project import HEADERS
from .sources import file_view


class HeaderReference(CheckedDirective):
    def make(self, page: Page) -> list[nodes.Node]:
        page.depend("headers")
        sections: list[nodes.Node] = []
        for path in page.project.headers:
            name = path.removeprefix("snippets/include/")
            reference = self.parse_text_to_nodes(
                f"```{{doxygenfile}} {posixpath.basename(path)}\n```", offset=self.content_offset
            )
            # Breathe gives every header's "Functions" the same id.
            for rubric in (found for part in reference for found in part.findall(nodes.rubric)):
                rubric["ids"] = []
            source = file_view(page, path, name, "Source, to copy or download")
            sections.append(page.section(name, source, *reference))
        return sections


def support_files(page: Page) -> list[nodes.Node]:
    page.depend("catalog")
    shared = {file for case in page.project.report.cases for file in case.files if file.shared}
    return [
        file_view(page, file.path, file.name)
        for file in sorted(shared, key=lambda file: file.name)
        if not file.path.startswith(f"{HEADERS}/")
    ]
