import pytest
from projects import MANIFEST

TITLE = 'title = "One is not two"'
FIXED = 'name = "fixed"\n'

MISTAKES = {
    "syntax": (TITLE, 'title = "One', 2, "string"),
    "misspelt key": ("cause =", "casue =", 3, "unknown key 'casue'; did you mean 'cause'?"),
    "misspelt format": ("format", "fromat", 1, "did you mean 'format'?"),
    "misspelt step key": ("host =", "hots =", 7, "did you mean 'host'?"),
    "misspelt expectation": ("output =", "outptu =", 14, "did you mean 'output'?"),
    "missing key": (TITLE + "\n", "", 1, "missing key 'title'"),
    "empty title": (TITLE, 'title = " "', 2, "'title' is empty"),
    "two lines": (TITLE, r'title = "a\nb"', 2, "one line"),
    "wrong type": (TITLE, "title = 3", 2, "'title' must be a string"),
    "no format": ("format = 1\n", "", 1, "format = 2"),
    "later format": ("format = 1", "format = 3\nnew = 1", 1, "format 3 is unknown"),
    "not a list": ('["1 == 2"]', '"1 == 2"', 14, "list of strings"),
    "empty text": ('["1 == 2"]', '[""]', 14, "empty string"),
    "no reason": ('output = ["1 == 2"]', "", 12, "names its reason"),
    "unexpectable outcome": ("check-fails", "limit", 13, "may expect a limit"),
    "broken cannot fail": ("check-fails", "passes", 9, "needs a [[step.expect]] that fails"),
    "bad signature": (TITLE, TITLE + "\nsignatures = [\n'a',\n'(']", 5, "bad signature"),
    "signature of anything": (TITLE, TITLE + "\nsignatures = ['.*']", 3, "empty line"),
    "bad version": ("outcome =", 'rocm = "six"\noutcome =', 13, "a version such as"),
    "no fixed step": (FIXED, 'name = "good"\nsource = "fixed.sh"', 16, "named 'fixed'"),
    "missing source": (FIXED, FIXED + 'source = "x.hip"', 18, "no file x.hip"),
    "idle flags": (FIXED, FIXED + 'flags = "-O2"', 18, "only to the usual build"),
    "idle box": (FIXED, FIXED + 'box = "no-kfd"', 18, "only to 'device'"),
    "script address": (FIXED, FIXED + '[[source]]\nurl="javascript:x"\ntitle="t"', 19, "https"),
    "failing fix": (
        FIXED,
        FIXED + '[[step.expect]]\noutcome = "run-fails"\noutput = ["x"]',
        16,
        "only expect to pass",
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_gets_file_line_and_cause(project, mistake):
    old, new, line, cause = MISTAKES[mistake]
    project.add_case(manifest=MANIFEST.replace(old, new))
    message = project.run("list", status=2).stderr
    assert f"snippets/sums/one/case.toml:{line}: " in message
    assert cause in message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_manifest_saved_on_windows_reads_the_same(project, encoding):
    manifest = MANIFEST.replace("One is", "Öne 𝟙 is")  # noqa: RUF001
    project.add_case(manifest=manifest)
    clean = project.json("list")
    project.add_case(manifest=manifest.replace("\n", "\r\n").encode(encoding))
    assert project.json("list") == clean


def test_a_case_with_no_steps_needs_a_source(project):
    header = MANIFEST.partition("[every_step]")[0]
    project.add_case(manifest=header)
    assert "needs a [[source]]" in project.run("list", status=2).stderr
    project.add_case(manifest=header + '[[source]]\nurl = "https://example.org/1"\ntitle = "One"')
    (case,) = project.json("list")["cases"]
    assert (case["evidence"], case["sources"]) == (["reported"], ["https://example.org/1"])
