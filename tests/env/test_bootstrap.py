"""How ./guide builds its roots."""

import signal

import pytest
from env.machine import MAKE_ROOT
from projects import CHECKOUT


def test_it_says_what_it_will_download_and_does_so_once(machine):
    progress = (
        "echo '0 upgraded, 1 newly installed, 0 to remove'; echo 'Need to get 5 MB'; echo Get:1"
    )
    machine.install("bin/mmdebstrap", f"{progress}; {MAKE_ROOT}")
    output = machine.run("ensure_root 7")
    assert output.index("ninja-build") < output.index("Need to get 5 MB") < output.index("30%")
    assert "doxygen" in output and "hipify-perl" in output
    assert machine.roots() == ["base", "build", "docs", "rocm7"]
    assert machine.run("ensure_root 7") == ""


def test_building_the_tool_fetches_only_a_compiler(machine):
    machine.run("installed_rocm=; with_tools 7 build true")
    assert machine.roots() == ["build"]


def test_an_interrupted_bootstrap_leaves_no_root(machine):
    machine.install("bin/mmdebstrap", f'{MAKE_ROOT}; touch "$2/half"; kill -KILL 0')
    machine.run("ensure_root base", status=-signal.SIGKILL)
    assert machine.roots() == []
    machine.install("bin/mmdebstrap", MAKE_ROOT)
    machine.run("ensure_root base")
    assert machine.roots() == ["base", "build", "docs"]
    assert not list(machine.cache.glob("*/half"))


def test_two_bootstraps_at_once_build_one_root(machine):
    machine.install("bin/mmdebstrap", f"sleep 1; {MAKE_ROOT}")
    both = [machine.start('ensure_root base; test -d "$(root_of base)/usr"') for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert (machine.folder / "calls").read_text() == "\n"


@pytest.mark.parametrize(
    ("program", "script", "cause", "way_out"),
    [
        ("bwrap", "echo 'setting up uid map: Permission denied'; false", "namespaces", "sysctl"),
        ("mmdebstrap", "echo 'E: Failed to fetch x 503'; false", "x 503", "HIPGUIDE_MIRROR"),
        ("mmdebstrap", "echo 'No space left on device'; false", "is full", "HIPGUIDE_CACHE"),
        ("mmdebstrap", "echo 'W: NO_PUBKEY 1234'; false", "signature", "debian-archive-keyring"),
        ("mmdebstrap", "echo 'something new'; false", "something new", "bootstrap.log"),
        ("df", "echo Avail; echo 100", "100 MB free", "HIPGUIDE_CACHE"),
    ],
)
def test_a_failure_names_its_cause_and_the_way_out(machine, program, script, cause, way_out):
    machine.install(f"bin/{program}", script)
    output = machine.run("ensure_root base", status=2)
    assert cause in output
    assert way_out in output
    assert machine.roots() == []


def test_a_rocm_that_the_mirror_dropped_is_named(machine):
    machine.install("bin/bwrap", '[[ $* != *"install-packages 6" ]] || exit 69')
    output = machine.run("installed_rocm=; in_rocm 6 true", status=2)
    assert "no longer serves ROCm 6" in output
    assert machine.roots() == ["base", "build", "docs"]


def test_a_dropped_rocm_is_tried_once_and_the_other_goes_on(machine):
    machine.install("bin/bwrap", '[[ $* != *"install-packages 6" ]] || exit 69')
    output = machine.run(
        'installed_rocm= rocm=7 rocms=(7 6); fetch_rocms; keep_served_rocms; echo "[${rocms[*]}]"'
    )
    assert output.count("downloading ROCm 6") == 1
    assert "1 version skipped" in output
    assert output.endswith("[7]\n")


def test_only_the_tests_fetch_rocwmma_and_rocm_7_then_has_it(machine):
    machine.install("bin/bwrap", '[[ $* != *" -- probe" ]] || echo "$3"')
    assert "/rocm7-" in machine.run("installed_rocm=; in_rocm 7 probe").splitlines()[-1]
    assert machine.roots() == ["base", "build", "docs", "rocm7"]
    assert "0.6 GB" in machine.run("installed_rocm=; prepare_wmma")
    assert "/wmma-" in machine.run("installed_rocm=; in_rocm 7 probe")
    assert "/rocm6-" in machine.run("installed_rocm=; in_rocm 6 probe").splitlines()[-1]


def test_a_mirror_without_rocwmma_does_not_stop_the_tests(machine):
    machine.install("bin/bwrap", '[[ $* != *"install-packages wmma" ]] || exit 69')
    machine.run("installed_rocm=; prepare_wmma; in_rocm 7 true")
    assert machine.roots() == ["base", "build", "docs", "rocm7"]


def test_the_workflow_outlives_the_older_rocm_and_not_the_newest(machine):
    machine.install("bin/bwrap", '[[ $* != *"install-packages "[67] ]] || exit 69')
    machine.install("rocm/bin/hipcc", "")
    machine.install("rocm/include/hip/hip_version.h", "#define HIP_VERSION_MAJOR 5")
    machine.environment["ROCM_PATH"] = str(machine.folder / "rocm")  # Hides this machine's.
    assert "1 skipped" in machine.run(f"'{CHECKOUT}/ci/check-cases' 6")
    assert "no longer serves ROCm 7" in machine.run(f"'{CHECKOUT}/ci/check-cases' 7", status=2)
