import os

import pytest
from projects import FAILING, MANIFEST, PASSING

ROCM = os.environ.get("HIPGUIDE_ROCM", "7")
NOTHING_RAN = "echo 'assertions: 0 | 0 passed | 0 failed |'"
OUTPUT = 'output = ["1 == 2"]'

WRONG = {
    "broken passes": ({"broken": PASSING}, "passes", "but it passes"),
    "another value": ({"broken": FAILING.replace("== 2", "== 3")}, "check-fails", "another reason"),
    "another stage": ({"broken": "echo 1 == 2; exit 1"}, "run-fails", "but the run fails"),
    "a crash": ({"broken": "echo 1 == 2; kill -SEGV $$"}, "run-fails", "but the run fails"),
    "no device": ({"broken": f"echo hipErrorNoDevice; {FAILING}"}, "no-device", "no device"),
    "unsupported": (
        {"broken": f"""echo '{{"kind": "unsupported"}}' >>"$HIPGUIDE_SIM_EVENTS"; {FAILING}"""},
        "unsupported-instruction",
        "lacks an instruction",
    ),
    "a silenced limit": (
        {"broken": f"hipguide sim --time-limit 0.1 -- sleep 60 2>/dev/null; {FAILING}"},
        "limit",
        "a simulator limit",
    ),
    "endless output": ({"broken": "yes 1 == 2"}, "limit", "output limit of 256 KiB"),
    "fixed fails": ({"fixed": FAILING}, "check-fails", "expected that it passes"),
    "no assertion": ({"fixed": NOTHING_RAN}, "no-assertions", "ran no assertion"),
    "no check": ({"fixed": "true"}, "no-assertions", "ran no assertion"),
    "absent text": (
        {"manifest": MANIFEST.replace(OUTPUT, OUTPUT + '\nabsent = ["values"]')},
        "check-fails",
        'a command printed "values"',
    ),
    "uncovered version": (
        {"manifest": MANIFEST.replace(OUTPUT, OUTPUT + '\nrocm = "5"')},
        "check-fails",
        "no expectation covers",
    ),
}


def test_a_true_case_passes_with_the_designed_fields(project):
    project.add_case()
    broken, fixed = project.results()
    assert broken["rocm"].startswith(ROCM + ".")
    for result, variant in [(broken, "broken"), (fixed, "fixed")]:
        wanted = {"id": "sums/one", "variant": variant, "target": "sim", "evidence": "host"}
        assert result.items() >= {**wanted, "ok": True}.items()
    assert broken["output"].startswith("$ bash broken.sh\nvalues: 1 == 2\n")
    assert project.json("list")["cases"][0]["evidence"] == ["host"]


@pytest.mark.parametrize("mistake", WRONG)
def test_an_untrue_case_fails(project, mistake):
    changes, outcome, words = WRONG[mistake]
    project.add_case(**changes)
    (failed,) = [result for result in project.results(status=1) if not result["ok"]]
    assert failed["outcome"] == outcome
    assert words in failed["problems"][0]["message"]


def test_printing_the_simulators_sentences_changes_no_outcome(project):
    sentences = ["time limit", "memory limit", "unsupported instruction", "the kernel hangs"]
    prints = "".join(f"echo hipguide sim: {sentence}; " for sentence in sentences)
    manifest = MANIFEST.replace("host =", "device =")
    project.add_case(manifest=manifest, broken=prints + FAILING, fixed=prints + PASSING)
    assert [result["outcome"] for result in project.results()] == ["check-fails", "passes"]


@pytest.mark.parametrize("kind", ["memory-fault", "out-of-bounds", "trap", "hang"])
def test_a_step_that_harms_the_simulated_gpu_must_be_marked(project, kind):
    report = f"""echo '{{"kind": "{kind}"}}' >>"$HIPGUIDE_SIM_EVENTS"; """
    project.add_case(manifest=MANIFEST.replace("host =", "device ="), broken=report + FAILING)
    assert f"would fault or hang a real GPU ({kind})" in project.run("check", status=1).stderr


@pytest.mark.parametrize(
    ("ending", "words"),
    [("kill -SEGV $$", "139, SIGSEGV"), ("exit 3", "3"), ("exit 255", "255")],
)
def test_a_silent_failure_is_shown_with_its_status(project, ending, words):
    project.add_case(fixed=ending)
    assert f"(exit status {words})\n" in project.run("check", status=1).stderr


def test_the_most_specific_expectation_applies(project):
    specific = f'{OUTPUT}\n[[step.expect]]\nrocm = "{ROCM}"\noutcome = "passes"'
    project.add_case(manifest=MANIFEST.replace(OUTPUT, specific), broken=PASSING)
    assert project.results()[0]["outcome"] == "passes"


@pytest.mark.parametrize("hip", ["7.15", "8.0", "10.0"])
def test_a_later_hip_is_held_to_what_the_newest_checked_one_does(project, tmp_path, hip):
    hipcc = tmp_path / "rocm/bin/hipcc"
    hipcc.parent.mkdir(parents=True)
    hipcc.write_text(f"#!/bin/sh\necho 'HIP version: {hip}.0'\n")
    hipcc.chmod(0o755)
    project.environment["PATH"] = f"{hipcc.parent}:{project.environment['PATH']}"
    versions = f'rocm = "7"\n{OUTPUT}\n[[step.expect]]\nrocm = "6"\noutcome = "passes"'
    project.add_case(manifest=MANIFEST.replace(OUTPUT, versions))
    assert [(r["rocm"], r["ok"]) for r in project.results()] == [(hip, True)] * 2


def test_a_missing_library_is_a_counted_skip(project):
    project.add_case(manifest=MANIFEST + '[needs]\nheaders = ["absent/absent.h"]', fixed="exit 1")
    done = project.run("check")
    assert "this toolchain has no absent/absent.h" in done.stderr
    assert done.stdout == "0 passed, 0 failed, 1 skipped\n"
    assert project.json("list")["cases"][0]["evidence"] == []


def test_a_hardware_step_is_reported_and_not_run(project):
    manifest = MANIFEST.replace("host =", 'hardware = "It needs caches."\ndevice =')
    project.add_case(manifest=manifest + '[[source]]\nurl = "https://example.org"\ntitle = "t"')
    assert {(r["evidence"], r["output"]) for r in project.results()} == {("reported", "")}


def test_a_pass_that_depends_on_wave_order_is_refused(project):
    lucky = f"[[ ! -e ran ]] || exit 1; touch ran; {PASSING}"
    project.add_case(manifest=MANIFEST.replace("host =", "device ="), fixed=lucky)
    assert "with another wave order and poison" in project.run("check", status=1).stderr


@pytest.mark.parametrize(
    ("signature", "words"), [("3 == 4", "matches nothing"), ("assertions", "also matches")]
)
def test_a_signature_must_tell_broken_from_fixed(project, signature, words):
    project.add_case(manifest=f"signatures = ['values: \\d', '{signature}']\n{MANIFEST}")
    (problem,) = project.json("check", status=1)["problems"]
    assert f"'{signature}' {words}" in problem["message"]


def test_run_shows_failure_then_diff_then_pass(project):
    project.add_case()
    shown = project.run("run", "sums/one", "--target", "sim").stdout
    parts = ["$ bash broken.sh", "1 == 2", "with bash", "Make it two.", "\n+echo", "passes"]
    places = [shown.index(part) for part in parts]
    assert places == sorted(places)
    assert [r["variant"] for r in project.json("run", "sums/one", "--fixed")["results"]] == [
        "fixed"
    ]


def test_a_launcher_takes_the_simulators_place(project):
    project.add_case(manifest=MANIFEST.replace("host =", "device ="))
    fixed = project.results("--launcher", "env EMULATED=1")[1]
    assert (fixed["target"], fixed["evidence"]) == ("launcher", "simulated")
    assert fixed["commands"][0]["command"] == "env EMULATED=1 bash fixed.sh"


def test_output_is_plain_and_free_of_this_machine(project):
    project.environment["HIP_VISIBLE_DEVICES"] = "leaked"
    noise = r"printf '\e[31mred\e[0m \xff\n'; echo $PWD/x $HIP_VISIBLE_DEVICES; "
    project.add_case(fixed=noise + PASSING)
    assert project.results()[1]["commands"][0]["output"].startswith("red \ufffd\nx\n")
