"""Format 1 opens as it is, and `migrate` converts it. format1/ has manifests as first released."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest
from projects import CHECKOUT, HIPGUIDE, call

RELEASED = Path(__file__).parent / "format1"
NO_DEVICE = "hipErrorNoDevice: no ROCm-capable device is detected\n"
MATCH_KEYS = {"signatures", "signature", "tell_apart", "scan"}
HEAD = 'format = 1\ntitle = "Heavy"\ncause = "It is."\nfix = "Lighten it."\n'
SOURCE = '\n[[source]]\nurl = "https://example.org/"\ntitle = "A"\nquotes = ["too heavy", "odd"]\n'

UNUSUAL = f'''# On the whole file.
"format" = 0x1 # On the format.
title = """
Heavy ""[[scan]]"""""
cause = 'It is # not a comment.'
fix = "Lighten \\"it\\" ["
# On the list.
'signatures' = [ # On its start.
  \'\'\'odd\'\'\', # On its one pattern.
]
tell_apart = "weigh it"
signature = [
  {{ pattern = "too heavy", rank = "likely", order = 2 }}, # On an inline table.
]
needs.programs = ["bash"]

# On the rule.
  [[ scan ]]
message = "it is heavy"
match = ["heavy"]
examples = ["""
[[source]]
format = 1
# heavy
heavy"""]
near_misses = ["light"]
{SOURCE}
[[scan."also"]]
match = ["lead"]
examples = ["lead"]
# At the end.'''


def weighty(keys="", pattern="too heavy", tell_apart="weigh it"):
    signature = f'\n[[signature]]\npattern = "{pattern}"\nrank = "likely"\n{keys}\n'
    return f'{HEAD}tell_apart = "{tell_apart}"\n{signature}{SOURCE}'


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def answers(project, log):
    done = call(HIPGUIDE, "explain", "--json", "-", input=log, env=project.environment)
    return json.loads(done.stdout)["matches"]


def described(project):
    cases = json.loads(project.run("report", status=None).stdout)["cases"]
    return [
        [case[key] for key in ["id", "title", "references", "files", "steps"]] for case in cases
    ]


@pytest.fixture
def released(project):
    for manifest in RELEASED.glob("*/*/case.toml"):
        case = manifest.parent.relative_to(RELEASED)
        left_out = shutil.ignore_patterns("*.json", "match.toml")
        shutil.copytree(
            CHECKOUT / "snippets" / case, project.root / "snippets" / case, ignore=left_out
        )
        project.write(case / "case.toml", manifest.read_bytes())
    return project


def test_released_cases_mean_the_same_before_and_after(released):
    snippets = released.root / "snippets"
    source = released.write(
        "../a.cu", (snippets / "wavefront/popc-ffs-32bit/broken.cu").read_text()
    )

    def seen():
        log = NO_DEVICE + "hipErrorIllegalState\n"
        return described(released), answers(released, log), released.json("scan", source, status=1)

    before = seen()
    assert len(before[1]) == 2
    released.run("migrate", released.root)
    assert seen() == before
    for manifest in snippets.glob("*/*/case.toml"):
        keys = tomllib.loads(manifest.read_text())
        assert keys["format"] == 2
        assert not MATCH_KEYS & set(keys)
    converted = contents(snippets)
    assert "Nothing to convert" in released.run("migrate", snippets).stdout
    assert contents(snippets) == converted


def test_a_released_case_joins_a_message_that_came_later(released):
    pattern = tomllib.loads((RELEASED / "machine/kfd-permission/case.toml").read_text())
    pattern = pattern["signature"][0]["pattern"]
    released.write("sums/one/case.toml", HEAD + SOURCE)
    cause = '[[cause]]\ncase = "sums/one"\nrank = "possible"\n'
    message = released.write(
        "messages/none.toml", f"pattern = '{pattern}'\ntell_apart = 'look'\n\n{cause}"
    )
    before = answers(released, NO_DEVICE)
    assert [match["id"] for match in before] == ["sums/one", "machine/kfd-permission"]
    released.run("migrate", released.root / "snippets/machine/kfd-permission")
    assert answers(released, NO_DEVICE) == before
    assert len(tomllib.loads(message.read_text())["cause"]) == 3
    released.run("list")


def test_a_pasted_pattern_becomes_a_message_in_the_old_order(project):
    project.write("sums/a/case.toml", weighty("order = 2 # Rare."))
    project.write("sums/b/case.toml", weighty("order = 1", tell_apart="lift it"))
    before = answers(project, "too heavy\n")
    assert [match["id"] for match in before] == ["sums/b", "sums/a"]
    project.run("migrate", project.root / "snippets/sums")
    assert answers(project, "too heavy\n") == before
    message = (project.root / "snippets/messages/too-heavy.toml").read_text()
    assert "# Rare." in message
    assert tomllib.loads(message)["example"] == "too heavy"
    project.run("check")


@pytest.mark.parametrize(("order", "first"), [(-3, "sums/b"), (0, "sums/a"), (7, "sums/c")])
def test_an_order_keeps_its_side(project, order, first):
    project.write("sums/a/case.toml", weighty(f"order = {max(order, 0)}", "too h"))
    project.write("sums/b/case.toml", weighty(f"order = {order}", "heavy"))
    project.write("sums/c/case.toml", weighty())
    before = answers(project, "too heavy\n")
    assert before[0]["id"] == first
    project.run("migrate", project.root)
    assert answers(project, "too heavy\n") == before
    project.run("check")


def test_unusual_toml_keeps_its_values_and_comments(project):
    folder = project.write("../stored/case.toml", UNUSUAL).parent
    project.run("migrate", folder)
    manifest, match = ((folder / name).read_text() for name in ["case.toml", "match.toml"])
    wanted = tomllib.loads(UNUSUAL) | {"format": 2}
    wanted["signature"] = [{"pattern": "too heavy", "rank": "likely", "on_tie": "last"}]
    assert tomllib.loads(manifest) | tomllib.loads(match) == wanted
    assert set(tomllib.loads(match)) == MATCH_KEYS
    for comment in ["whole file", "format"]:
        assert f"# On the {comment}." in manifest
    for comment in ["the list", "its start", "its one pattern", "an inline table", "the rule"]:
        assert f"# On {comment}." in match
    assert "# At the end." in match


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_manifest_saved_on_windows_converts_the_same(project, encoding):
    clean = project.write("../stored/a/case.toml", UNUSUAL).parent
    saved = project.write("../stored/b/case.toml", UNUSUAL.replace("\n", "\r\n").encode(encoding))
    project.run("migrate", clean.parent)
    assert contents(saved.parent) == contents(clean)


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("sums/b/case.toml", HEAD + "titel = 1", "b/case.toml:5: unknown key"),
        ("sums/b/case.toml", HEAD.replace("1", "3"), "format 3 is unknown"),
        ("sums/b/match.toml", 'signatures = ["mine"]', "would be overwritten"),
        ("sums/b/.match.toml.new/in-the-way", "x", "cannot write"),
    ],
)
def test_a_failure_changes_nothing(project, file, text, cause):
    project.write("sums/a/case.toml", weighty())
    project.write("sums/b/case.toml", weighty(pattern="odd"))
    project.write(file, text)
    before = contents(project.root)
    assert cause in project.run("migrate", project.root, status=2).stderr
    assert contents(project.root) == before


def test_a_path_without_a_case_is_refused(project):
    assert "no such folder" in project.run("migrate", project.root / "absent", status=2).stderr
    assert "holds no case" in project.run("migrate", project.root, status=2).stderr
