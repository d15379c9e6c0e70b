"""What a reader does on the site: search, tabs, copying, a phone, the dark, and no mouse."""

import re

import pytest

TAB, ENTER, RIGHT = "\ue004", "\ue007", "\ue014"
MASK_PAGE = "snippets/wavefront/sync-mask-32bit/index.html"
OPEN_FOLDS = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"


def search(reader, words):
    field = reader.one("input.sidebar-search")
    field.click()
    reader.paste(words)
    reader.press(ENTER)
    reader.wait(lambda: "search.html" in reader.browser.current_url)
    reader.wait(lambda: reader.one(".search-summary").text)


@pytest.mark.parametrize("address", ["url", "file_url"])
def test_a_few_words_of_an_error_find_its_page_first(reader, site, address):
    url = getattr(site, address)
    reader.open(url("docs/guides/day-one.html"))
    search(reader, "mask must be a 64-bit integer")
    assert reader.one("ul.search a").get_attribute("href").partition("#")[0] == url(MASK_PAGE)


def test_a_whole_line_of_a_log_finds_its_page_and_stays_text(reader, site):
    reader.open("index.html")
    line = "[rank3]: <img src=x> /home/zoe/a.hip:7: error: The mask must be a 64-bit integer."
    search(reader, line)
    assert reader.one("#search-answers a").get_attribute("href") == site.url(MASK_PAGE)
    assert reader.one("input.sidebar-search").get_attribute("value") == line
    assert reader.all("article img") == []


def test_tabs_show_one_version_and_move_together(reader, cases):
    if len({result["rocm"] for case in cases for result in case["results"]}) < 2:
        pytest.skip("tabs need results from two ROCm versions")
    reader.open(MASK_PAGE)
    symptom = reader.one("#symptom")
    assert "64-bit integer" in symptom.text and "undeclared identifier" not in symptom.text
    older = reader.all("#symptom .sd-tab-label")[1]
    older.click()
    assert "undeclared identifier" in symptom.text and "64-bit integer" not in symptom.text
    reader.one("#transcripts summary").click()
    assert reader.one("#transcripts input:checked + label").text == older.text

    reader.press(TAB)
    reader.press(RIGHT)
    assert "64-bit integer" in reader.one("#transcripts details").text


def test_copying_gives_commands_without_output_and_code_after_the_fix(reader):
    reader.open(MASK_PAGE)
    command = reader.copy(reader.one("#symptom .copybtn"))
    assert command.strip() == "hipcc --offload-arch=gfx942 -c broken.hip"
    code = reader.copy(reader.one("#fix .copybtn"))
    fixed = (reader.site.root.parents[1] / MASK_PAGE).with_name("fixed.hip").read_text()
    assert "__shfl_xor(" in code and code.strip() in fixed


def test_markup_in_a_transcript_stays_text(reader, cases):
    def tags(case):
        outputs = [run["output"] for result in case["results"] for run in result["commands"]]
        return {x.strip() for out in outputs for x in out.splitlines() if re.search("<[a-z]", x)}

    case = max(cases, key=lambda case: len(tags(case)))
    reader.open(f"snippets/{case['id']}/index.html")
    shown = reader.one("#transcripts").get_attribute("textContent")
    assert tags(case) and all(line in shown for line in tags(case))
    assert reader.all("#transcripts pre :not(span)") == []


def test_nothing_overflows_a_phone(reader, cases):
    widest = max(cases, key=lambda case: max(map(len, case["title"].split())))
    reader.use_screen(360, 740, phone=True)
    for page in [
        "index.html",
        "docs/errors.html",
        "docs/status.html",
        "docs/guides/nvidia-to-amd.html",
        "docs/guides/walk-through.html",
        "docs/reference/headers.html",
        f"snippets/{widest['id']}/index.html",
        MASK_PAGE,
    ]:
        reader.open(page)
        reader.script(OPEN_FOLDS)
        assert reader.script("return document.documentElement.scrollWidth") == 360, page

    menu = reader.one("input.sidebar-search")
    assert menu.rect["x"] < 0
    reader.one(".nav-overlay-icon").click()
    reader.wait(lambda: menu.rect["x"] >= 0, "the menu")


# The words of inline code, up to a length that fits any column, that lie on more than one line.
BROKEN_NAMES = """
const broken = [];
for (const code of document.querySelectorAll("article code, .sidebar-tree code")) {
  const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  const longest = code.closest("article") ? 28 : 20;
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\\S+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((box) => box.top));
      if (lines.size > 1 && word[0].length <= longest) broken.push(word[0]);
    }
  }
}
return broken;
"""


@pytest.mark.parametrize("width", [360, 800, 1400])
def test_inline_code_wraps_only_between_names_and_within_the_screen(reader, width):
    reader.use_screen(width, 740, phone=width < 1000)
    for page in [
        "docs/errors.html",
        "docs/chapters/wavefront.html",
        "docs/guides/day-one.html",
        "docs/guides/nvidia-to-amd.html",
        "docs/reference/commands.html",
        MASK_PAGE,
    ]:
        reader.open(page)
        assert reader.all("article code"), page
        assert reader.script(BROKEN_NAMES) == [], page
        assert reader.script("return document.documentElement.scrollWidth") <= width, page


# Paints each element's backgrounds and then its colour on a canvas, which resolves color-mix().
BRIGHTNESS = """
const paint = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
function luminance(colours) {
  for (paint.fillStyle of ["white", ...colours]) paint.fillRect(0, 0, 1, 1);
  const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((byte) =>
    byte < 11 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}
return [...document.querySelectorAll(arguments[0])].map((element) => {
  const layers = [];
  for (let e = element; e; e = e.parentElement) layers.unshift(getComputedStyle(e).backgroundColor);
  const text = luminance([...layers, getComputedStyle(element).color]);
  return [element.className || element.tagName, text, luminance(layers)];
});
"""
OWN_TEXT = "article [class*=hg-]:not(div, table, ol, form), textarea, .hg-paste button, article a"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_is_legible_in_the_readers_colour_scheme(reader, scheme):
    reader.use_screen(1400, 900, scheme=scheme)
    for page in ["index.html", "snippets/wavefront/hardcoded-warp-32/index.html"]:
        reader.open(page)
        ((_, text, background),) = reader.script(BRIGHTNESS, "article")
        assert (text > background) == (scheme == "dark")
        faint = {
            name
            for name, *pair in reader.script(BRIGHTNESS, OWN_TEXT)
            if (max(pair) + 0.05) / (min(pair) + 0.05) < 4.5  # WCAG's level AA.
        }
        assert faint == set(), page


def test_the_theme_button_darkens_the_next_page_too(reader):
    reader.open("index.html")
    reader.one(".theme-toggle-content button").click()
    reader.open(MASK_PAGE)
    ((_, text, background),) = reader.script(BRIGHTNESS, "article")
    assert text > background


def tab_to(reader, selector):
    for _ in range(20):
        reader.press(TAB)
        if reader.script("return document.activeElement.matches(arguments[0])", selector):
            return reader.focus
    pytest.fail(f"Tab does not reach {selector}")


def skip_to_content(reader, page):
    reader.open(page)
    reader.press(TAB)
    assert reader.focus.get_attribute("textContent") == "Skip to content"
    reader.press(ENTER)


def test_the_keyboard_is_enough(reader):
    skip_to_content(reader, "index.html")
    tab_to(reader, "#paste-log")

    skip_to_content(reader, MASK_PAGE)
    button = tab_to(reader, ".copybtn")
    assert button.accessible_name.startswith("Copy")
    reader.wait(lambda: button.value_of_css_property("opacity") == "1", "a visible button")
    fold = tab_to(reader, "#transcripts summary").find_element("xpath", "..")
    reader.press(ENTER)
    assert "hipcc" in fold.text
