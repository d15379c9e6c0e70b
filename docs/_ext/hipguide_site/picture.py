"""What the directives that draw a step's output have in common."""

from xml.etree import ElementTree

from docutils import nodes

from .directives import CheckedDirective
from .page import Mistake, Page
from .roles import find_place
from .transcripts import on_software
from .widgets import caption, label, literal, prose


class Svg:
    def __init__(self, width: float, height: float, title: str) -> None:
        box = f"0 0 {width} {height}"
        self._root = ElementTree.Element("svg", {"class": "hg-plot"}, viewBox=box, role="img")
        self.add("title", title)

    def add(self, tag: str, text: str = "", **attributes: object) -> None:
        named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        ElementTree.SubElement(self._root, tag, named).text = text

    def __str__(self) -> str:
        return ElementTree.tostring(self._root, encoding="unicode")


class RunPicture(CheckedDirective):
    required_arguments = 1
    has_content = True

    @property
    def description(self) -> str:
        return " ".join(self.content)

    def draw(self, output: str) -> Svg:
        raise NotImplementedError

    def make(self, page: Page) -> list[nodes.Node]:
        place = find_place(page, self.arguments[0])
        if not place.step:
            raise Mistake(f"{{{self.name}}} needs a step")
        source = literal(f"{place.case.id}:{place.step}")
        result = next((result for result in place.results if result.ran), None)
        if result is None:
            page.notes.unverified += 1
            return [caption(label("unverified"), " No plot, since ", source, " did not run here.")]
        svg = self.draw("\n".join(command.output for command in result.commands))
        credit = [" From ", source, f" {on_software([result])}."]
        return [
            nodes.raw("", str(svg), format="html"),
            caption(label(result.evidence), " ", *prose(self.description), *credit),
        ]
