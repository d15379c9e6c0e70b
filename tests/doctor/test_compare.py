import itertools
import json

import pytest
from doctor.harness import HIPGUIDE, examine, run, write_box


@pytest.fixture(scope="module")
def healthy():
    return examine("mi300x-8").json


def line(report, node):
    return json.dumps(report | {"node": node}) + "\n"


def save(folder, reports):
    folder.mkdir(exist_ok=True)
    for node, report in reports.items():
        (folder / f"{node}.json").write_text(line(report, node))
    return folder


def compare(*paths, **options):
    result = run(HIPGUIDE, "doctor", "--json", "--compare", *paths, **options)
    return result.returncode, json.loads(result.stdout)


def test_the_odd_nodes_among_a_thousand(tmp_path, healthy):
    reports = {f"n{index}": healthy for index in range(1000)}
    reports["n417"] = examine(write_box(tmp_path, "mi300x-8", "properties.fw_version = 177")).json
    reports["n9"] = examine(write_box(tmp_path, "mi300x-8", 'devices.kfd = "no-gpu"')).json
    result = run(HIPGUIDE, "doctor", "--compare", save(tmp_path / "reports", reports))
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "n9: check kfd is fail, not ok: /dev/kfd: Invalid argument; no GPU came up",
        "n417: firmware is 177, not 192",
        "Odd nodes: 2 of 1000.",
    ]


def test_alike_nodes_pass_unless_all_are_broken(tmp_path, healthy):
    assert compare(save(tmp_path, {"a": healthy, "b": healthy}))[0] == 0
    broken = examine("no-driver").json
    status, answer = compare(save(tmp_path, {"a": broken, "b": broken}))
    assert (status, answer["odd_nodes"]) == (1, ["a", "b"])


def test_an_even_split_names_both_sides_unless_one_is_broken(tmp_path, healthy):
    newer = healthy | {"facts": healthy["facts"] | {"kernel": "6.14"}}
    assert compare(save(tmp_path, {"a": healthy, "b": newer}))[1]["odd_nodes"] == ["a", "b"]
    broken = examine(write_box(tmp_path, "mi300x-8", 'devices.kfd = "no-gpu"')).json
    assert compare(save(tmp_path / "two", {"a": healthy, "b": broken}))[1]["odd_nodes"] == ["b"]


def test_a_node_that_wrote_nothing_is_odd(tmp_path, healthy):
    (save(tmp_path, {"a": healthy, "b": healthy}) / "c.json").write_text("")
    status, answer = compare(tmp_path)
    assert (status, answer["odd_nodes"]) == (1, ["c"])


def test_nodes_with_one_host_name_are_told_apart_by_file(tmp_path, healthy):
    for name, report in {"a": healthy, "b": healthy, "c": examine("mi300x").json}.items():
        (tmp_path / name).write_text(line(report, "pod"))
    assert compare(tmp_path)[1]["odd_nodes"] == ["pod (c)"]


def test_reports_as_people_save_them(tmp_path, healthy):
    (tmp_path / "a").write_text(json.dumps(healthy, indent=2), encoding="utf-16", newline="\r\n")
    (tmp_path / "b").write_text("\x1b[0m" + line(healthy, "b"), encoding="utf-8-sig")
    log = f"srun: job 7 queued\n[pod/x/doctor] {line(healthy, 'c')} 3: {line(healthy, 'd')}"
    status, answer = compare(tmp_path, "-", input=log)
    assert (status, answer["reports"]) == (0, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Segmentation fault", "holds no output"),
        ('{"checks": [{"name"', "line 1 is cut short"),
        ('{"format": 2, "checks": []}', "format 1"),
        ('{"format": 1, "checks": [3]}', "wrong type"),
        ('{"format": 1, "checks": []}', "no checks"),
        ("[" * 100_000 + "]" * 100_000, "holds no output"),
        (
            '{"format": 1, "checks": [], "facts": ' + "[" * 100_000 + "]" * 100_000 + "}",
            "wrong type",
        ),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named_and_the_rest_are_compared(tmp_path, healthy, text, cause):
    (save(tmp_path, {"a": healthy}) / "bad.json").write_text(text)
    status, answer = compare(tmp_path)
    assert (status, answer["reports"]) == (2, 1)
    assert "bad.json" in answer["unreadable"][0] and cause in answer["unreadable"][0]


def test_nothing_to_compare(tmp_path):
    for path in (tmp_path, tmp_path / "missing"):
        assert run(HIPGUIDE, "doctor", "--compare", path).returncode == 2


def labelled(texts, label):
    """As from nodes that print at once."""
    nodes = [[label(n) + x for x in text.splitlines()] for n, text in enumerate(texts)]
    return "".join(f"{x}\n" for turn in itertools.zip_longest(*nodes) for x in turn if x)


def indented(reports):
    return [json.dumps(report, indent=2) + "\n" for report in reports]


def in_pieces(report, size):
    text = json.dumps(report, separators=(",", ":"))
    return "\n".join(text[at : at + size] for at in range(0, len(text), size))


NOISE = 'warning: it\'s "odd {\nvoid f() {\n{"loss": 0.5}\n[W1230 x.cpp:7] late, again\n'
FORMS = {
    "array": json.dumps,
    "indented array": lambda reports: json.dumps(reports, indent="\t"),
    "by name": lambda reports: json.dumps({report["node"]: report for report in reports}),
    "joined": lambda reports: "".join(map(json.dumps, reports)),
    "indented": lambda reports: "".join(indented(reports)),
    "among noise": lambda reports: NOISE + NOISE.join(indented(reports)) + NOISE,
    "from Windows": lambda reports: "".join(
        "\ufeff" + text.replace("\n", "\r\n") for text in indented(reports)
    ),
    "from a chat": lambda reports: "".join(indented(reports)).replace(" ", "\xa0"),
    "logged": lambda reports: "".join(f"INFO the report: {text}" for text in indented(reports)),
    "pdsh": lambda reports: labelled(indented(reports), lambda n: f"node{n}: "),
    "kubectl": lambda reports: labelled(
        indented(reports), lambda n: f"[pod/p{n}/doctor] 2026-01-02T03:04:05.{n}Z "
    ),
    "srun's pieces": lambda reports: (
        labelled([in_pieces(report, 1024) for report in reports], lambda n: f"{n:2}: ")
        + "srun: error: n1: task 1: Exited with exit code 1\n"
    ),
    "docker's file": lambda reports: "\n".join(json.dumps({"log": json.dumps(x)}) for x in reports),
}


@pytest.fixture(scope="module")
def three(healthy):
    broken = examine("no-driver").json
    return [report | {"node": f"n{n}"} for n, report in enumerate([healthy, broken, healthy])]


@pytest.mark.parametrize("form", FORMS)
def test_any_sequence_of_reports_is_read(three, form):
    status, answer = compare("-", input=FORMS[form](three))
    assert (answer["unreadable"], answer["reports"], answer["odd_nodes"]) == ([], 3, ["n1"])
    assert status == 1


def test_srun_may_cut_a_line_at_any_byte(healthy):
    texts = [in_pieces(healthy, size) for size in range(900, 1100)]
    status, answer = compare("-", input=labelled(texts, lambda n: f"{n:3}: "))
    assert (status, answer["reports"]) == (0, len(texts))


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("between", ["", "\n"])
def test_a_cut_report_is_named_and_costs_no_other(three, tmp_path, indent, between):
    first, middle, last = (json.dumps(report, indent=indent) for report in three)
    parts = [middle[:end] for end in [*range(1, 60), 999, -1]] + [middle[9:], middle[-30:]]
    for index, part in enumerate(parts):
        (tmp_path / f"{index}.log").write_text(between.join([first, part, last]))
    status, answer = compare(tmp_path)
    assert (status, answer["reports"]) == (2, 2 * len(parts))
    assert len({loss.partition(": line ")[0] for loss in answer["unreadable"]}) == len(parts)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[REPORT,\n", "array that is cut short"),
        ("[REPORT, null]", "entry that is no report"),
        ("[\n  REPORT,\n  null\n]", "entry that is no report"),
        ("0: REPORT\nsrun: error: n7: task 1: Killed", "n7"),
        ("0: REPORT\nsrun: error: n7: task 1: Exited with exit code 1", "n7"),
        ("n0: REPORT\npdsh@login: n7: connect: No route to host", "n7"),
        ("n0: REPORT\nn7: sh: hipguide: not found", "n7"),
    ],
)
def test_a_report_that_never_came_is_no_pass(healthy, text, cause):
    status, answer = compare("-", input=text.replace("REPORT", json.dumps(healthy)))
    assert (status, answer["reports"]) == (2, 1)
    assert cause in answer["unreadable"][0]


def test_a_missing_file_or_a_deeper_folder_loses_nothing(tmp_path, healthy):
    save(save(tmp_path, {"a": healthy}) / "rack2", {"b": healthy})
    status, answer = compare(tmp_path, tmp_path / "gone.json")
    assert (status, answer["reports"]) == (2, 2)
    assert "gone.json" in answer["unreadable"][0]
