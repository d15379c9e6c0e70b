"""The help, the man page and the completions agree with each other."""

import re
import shlex

import pytest
from projects import HIPGUIDE, call


def hipguide(*arguments):
    return call(HIPGUIDE, *arguments).stdout


@pytest.fixture(scope="module")
def helps():
    listing = hipguide("--help").partition("For readers:")[2].partition("Examples:")[0]
    verbs = re.findall(r"^  ([a-z]+) ", listing, re.MULTILINE)
    assert {"doctor", "explain", "scan", "show", "sim", "new"} <= set(verbs)
    return {verb: hipguide(verb, "--help") for verb in verbs}


def options_in(help_text):
    return set(re.findall(r"^ +(?:-\w, *)?(--[\w-]+)", help_text, re.MULTILINE))


def test_examples_use_real_options_and_cases(helps):
    ids = {line.split()[0] for line in hipguide("list").splitlines()}
    for verb, text in helps.items():
        examples = re.findall(rf"hipguide {verb}\b([^|>)\n]*)", text.partition("Examples:")[2])
        assert examples, verb
        for word in shlex.split(" ".join(examples)):
            assert not re.fullmatch(r"--\S+", word) or word in options_in(text)
            assert verb == "new" or not re.fullmatch(r"\w+/[\w-]+", word) or word in ids


def test_the_man_page_is_clean_and_has_every_option(helps):
    page = hipguide("man")
    lint = call("mandoc", "-Tlint", "-Wwarning", input=page, status=None).stdout
    # With no date, the page is the same in every build.
    assert [line for line in lint.splitlines() if "missing date" not in line] == []
    shown = re.sub(".\b", "", call("mandoc", "-Tascii", input=page).stdout)
    sections = re.split(r"^   (\w+)$", shown, flags=re.MULTILINE)
    by_verb = dict(zip(sections[1::2], sections[2::2], strict=True))
    for verb, text in helps.items():
        assert options_in(by_verb[verb]) == options_in(text) - {"--help"}


def complete_in_bash(line):
    script = """
        source <(hipguide completion bash)
        compopt() { echo FILES; }
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _hipguide
        printf '%s\\n' "${COMPREPLY[@]}"
    """
    words = line.replace("=", " = ").split(" ")
    return call("bash", "-c", script, "bash", *words).stdout.split()


def complete_in_fish(line):
    script = "hipguide completion fish | source; complete -C $argv[1]"
    answer = call("fish", "--no-config", "-c", script, line).stdout
    return [entry.split("\t")[0].rpartition("=")[2] for entry in answer.splitlines()]


def complete_in_zsh(line, setup="compinit -u -D; source <(hipguide completion zsh)"):
    """zsh completes only at a terminal, where a unique match is put into the line."""
    script = """
        zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell "autoload compinit; $2"
        zpty -w shell 'tell() { print -r -- "<${(U):-line}:$BUFFER>"; }'
        zpty -w shell 'zle -N tell; bindkey ^T tell'
        zpty -w shell 'print ${(U):-ready}'
        zpty -r shell seen '*READY*'
        zpty -w -n shell "$1"$'\\t\\x14'
        zpty -r shell seen '*<LINE:*>*'
        print -r -- ${${seen##*<LINE:}%%>*}
    """
    answer = call("zsh", "-f", "-c", script, "zsh", line, setup, timeout=60).stdout
    return [answer.split()[-1].rstrip("=").rpartition("=")[2]]


SHELLS = {"bash": complete_in_bash, "zsh": complete_in_zsh, "fish": complete_in_fish}


@pytest.mark.parametrize("shell", SHELLS)
def test_completion(shell):
    expected = {
        "hipguide expl": "explain",
        "hipguide --vers": "--version",
        "hipguide scan --sar": "--sarif",
        "hipguide run --target mi": "mi300x",
        "hipguide run --target=mi": "mi300x",
        "hipguide list fp8 wavef": "wavefront",
        "hipguide show wavefront/hardcoded-warp-3": "wavefront/hardcoded-warp-32",
        "hipguide sim --box no-perm": "no-permission",
        "hipguide completion fi": "fish",
        "hipguide scan --exclude a --excl": "--exclude",
        # A file may have a verb's name.
        "hipguide scan doctor --no-": "--no-ignore",
    }
    assert {line: SHELLS[shell](line) for line in expected} == {x: [y] for x, y in expected.items()}


@pytest.mark.parametrize("shell", SHELLS)
def test_files_are_completed_where_a_verb_takes_them(shell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "zebra.toml").touch()
    starts = ["explain", "scan a", "doctor --compare", "doctor --compare a", "sim --box"]
    starts += ["sim -- cat", "new a/b --from-log"]
    answers = {start: SHELLS[shell](f"hipguide {start} zeb") for start in starts}
    assert answers == {start: ["FILES" if shell == "bash" else "zebra.toml"] for start in starts}
    assert "zebra.toml" not in SHELLS[shell]("hipguide show zeb")


def test_zsh_loads_the_installed_file(tmp_path):
    (tmp_path / "_hipguide").write_text(hipguide("completion", "zsh"))
    assert complete_in_zsh("hipguide expl", f"fpath+=({tmp_path}); compinit -u -D") == ["explain"]


def test_fish_offers_every_option(helps):
    for verb, text in helps.items():
        assert set(complete_in_fish(f"hipguide {verb} --")) == options_in(text)


def test_bash_offers_every_option_and_leaves_files_to_the_shell(helps):
    for verb, text in helps.items():
        assert set(complete_in_bash(f"hipguide {verb} --")) == options_in(text)
    assert complete_in_bash("hipguide explain ") == ["FILES"]
    assert complete_in_bash("hipguide run --time-limit ") == []
