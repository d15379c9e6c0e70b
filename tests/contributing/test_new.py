import gzip
import re
import tomllib

import pytest


def drafted(project, log, case="sums/new"):
    file = project.root / "my.log"
    file.write_bytes(log if isinstance(log, bytes) else log.encode())
    project.run("new", case, "--kind", "report", "--from-log", file)
    folder = project.root / "snippets" / case
    manifest, match = ((folder / name).read_text() for name in ["case.toml", "match.toml"])
    return tomllib.loads(manifest) | tomllib.loads(match)


@pytest.mark.parametrize(
    ("log", "title", "variant"),
    [
        (
            "[3/9] Building\nFAILED: a.o\n/home/ana/x/a.hip:4:1: warning: cannot inline\n"
            "/home/ana/x/a.hip:41:18: error: local memory (204850) exceeds limit in '_Z4scanPi'\n"
            "1 error generated when compiling for gfx942.\n",
            "local memory (204850) exceeds limit in '_Z4scanPi'",
            "b.hip:1:1: error: local memory (70000) exceeds limit in '_Z1fv'",
        ),
        (
            '[rank3]: Traceback (most recent call last):\n[rank3]:   File "/home/ana/t.py"\n'
            '[rank3]:     raise RuntimeError(f"error: {x}")\n'
            "[rank3]: RuntimeError: no uint32_t kernel for gfx90a in ROCm 6.4.1. Try later.\n"
            "torch.distributed.elastic.multiprocessing.errors.ChildFailedError: train.py\n",
            "no uint32_t kernel for gfx90a in ROCm 6.4.1",
            "torch.AcceleratorError: no uint32_t kernel for gfx942 in ROCm 7.2",
        ),
        (
            "Unable to map /data/ana/cache at 0x7f00a000\nmake: *** [all] Error 1\n",
            "Unable to map ... at 0x7f00a000",
            "Unable to map /my files/b at 0xdead0000",
        ),
    ],
)
def test_the_error_is_picked_and_generalised(project, log, title, variant):
    manifest = drafted(project, log)
    assert manifest["title"] == title
    (signature,) = manifest["signatures"]
    assert re.search(signature, variant)
    assert re.search(signature, manifest["source"][0]["quotes"][0])
    assert not re.search(signature, "error: something else in gfx942 at 0x10")
    assert project.json("explain", project.root / "my.log")["matches"][0]["id"] == "sums/new"


@pytest.mark.parametrize(
    "private",
    [
        "/home/ana/x.so",
        "'/Users/ana lee/x'",
        r"C:\Users\ana lee\x.dll",
        "~/ana/x",
        "-I/scratch/ana/include",
        "[/mnt/ana/x]",
        "ana@login7",
        "https://ana:token@example.org/x",
    ],
)
def test_private_parts_are_dropped(project, private):
    manifest = drafted(project, f"error: the loader gave up on {private} for good\n")
    assert not re.search(r"\b(ana|lee)\b", str(manifest))
    assert project.json("explain", project.root / "my.log")["matches"][0]["id"] == "sums/new"


@pytest.mark.parametrize(
    "log",
    [
        "CMake Error at CMakeLists.txt:9 (find_package):\n  Could not find the thing\n",
        "linking\nthe thing can not be used here\ncollect2: error: ld returned 1 exit status\n",
        "the thing is of an odd colour\n",
    ],
)
def test_a_summary_is_passed_over_and_a_lone_line_is_taken(project, log):
    assert "the thing" in drafted(project, log)["title"]


def test_text_stays_text(project):
    message = r"""bad ''' and "\d" in (a|b)* `x` <b>{step} $(id) [[step]] é"""
    manifest = drafted(project, f"error: {message}\n")
    assert manifest["source"][0]["quotes"] == [f"error: {message}"]
    assert manifest["title"] == message.replace("`", "'")
    assert re.fullmatch(manifest["signatures"][0], message)
    assert "signature" not in project.run("check", status=1).stderr


def test_the_form_of_a_log_makes_no_difference(project):
    line = "error: the kernel has too many registers\n"
    forms = [f"\x1b[31m{line}", line.replace("\n", "\r\n").encode("utf-16")]
    for index, form in enumerate([*forms, gzip.compress(line.encode())]):
        assert drafted(project, form, f"sums/a{index}") == drafted(project, line, f"sums/b{index}")


def test_a_long_line_is_cut_between_characters(project):
    assert 50 < len(drafted(project, "error: too" + "é" * 5000)["title"]) <= 120


def test_a_log_without_an_error_starts_nothing(project):
    log = project.write("../my.log", "epoch 1: loss 0.5\nepoch 2: loss 0.4\n")
    for file, cause in [(log, "no line reads like an error"), ("absent.log", "absent.log")]:
        assert cause in project.run("new", "sums/new", "--from-log", file, status=2).stderr
    assert not (project.root / "snippets/sums").exists()


@pytest.mark.parametrize("kind", ["python", "shell", "report"])
def test_placeholders_cannot_pass(project, kind):
    project.run("new", "sums/new", "--kind", kind)
    refusal = project.run("check", status=1).stderr
    for file in (project.root / "snippets/sums/new").iterdir():
        assert re.search(rf"{file.name}:\d+: a placeholder is left", refusal)
