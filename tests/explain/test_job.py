"""Several logs are read as one job, and the rank that failed first is named."""

import gzip
import json

import pytest
from explain.whole_logs import CAUGHT, STEP
from projects import HIPGUIDE, call

FAULT = "Memory access fault by GPU node-4 (Agent handle: 0x55d0) on address 0x7f12."
TIMEOUT = "[E302 14:17:11.1 ProcessGroupNCCL.cpp:563] Watchdog caught collective operation timeout"
FULL = "torch.OutOfMemoryError: HIP out of memory."


def write(folder, logs):
    for name, text in logs.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"starting\n{text}\n")


def explain(*paths, **options):
    return json.loads(call(HIPGUIDE, "explain", "--json", *paths, status=None, **options).stdout)


def first_in(folder):
    first = explain(folder)["first_failure"]
    return first and (first["rank"], first["basis"])


@pytest.mark.parametrize(
    ("logs", "expected"),
    [
        ({"rank2.log": TIMEOUT, "rank10.log": FAULT}, (10, "only")),
        ({"attempt_0/0/stderr.log": TIMEOUT, "attempt_0/3/stderr.log": "KeyError: 1"}, (3, "only")),
        ({"a": f"[rank1]: 14:07:12 {FULL}", "b": f"[rank5]: 14:07:11.9 {FULL}"}, (5, "clock")),
        (
            {"0.err": f"2027-01-01 00:00:01 {FULL}", "1.err": f"2026-12-31 23:59:59 step\n{FAULT}"},
            (1, "clock"),
        ),
        ({"0.err": FULL, "1.err": f"14:07:11 {FULL}"}, (0, "unsure")),
        ({"0.err": TIMEOUT, "1.err": "step 9", "2.err": TIMEOUT}, (1, "silent")),
        ({"0.err": "step 9", "1.err": "step 9"}, None),
        ({"0.err": f"{CAUGHT}{STEP}{TIMEOUT}", "1.err": FULL}, (1, "only")),
        ({"0.err": f"{CAUGHT}{STEP}KeyError: 1", "1.err": TIMEOUT}, (0, "only")),
        ({"0.err": "RuntimeError: NCCL communicator was aborted", "1.err": FULL}, (1, "only")),
        ({"dashboard.log": "ImportError: aiohttp", "a.err": "", "rank1.err": FULL}, (1, "only")),
        ({"attempt_0/2/error.json": FULL, "attempt_0/2/stderr.log": FULL}, (2, "only")),
        ({"rank0.err": TIMEOUT, "rank0.out": "", "rank1.err": "", "rank1.out": ""}, (1, "silent")),
        ({"rank0.log": TIMEOUT, "rank1.log": "", "config.yaml": ""}, (1, "silent")),
        ({"rank0.log": TIMEOUT, "rank1.log": "", "rank2.log": ""}, None),
        ({"rank0.log": TIMEOUT, "rank1.log": TIMEOUT, "config.yaml": ""}, None),
        ({"head.log": TIMEOUT, "worker.log": ""}, (None, "silent")),
        ({"rank1.log": FULL, "rank1.trace": "", "rank0.log": TIMEOUT}, (1, "only")),
        ({"pod-0/main/0.log": TIMEOUT, "pod-2/main/0.log": FAULT}, (None, "only")),
        ({"a/attempt_0/3/stderr.log": TIMEOUT, "b/attempt_0/3/stderr.log": FAULT}, (None, "only")),
    ],
)
def test_the_first_to_fail_is_named_with_the_reason(tmp_path, logs, expected):
    write(tmp_path, logs)
    assert first_in(tmp_path) == expected


def test_one_log_of_many_ranks_names_the_rank():
    first = explain(input=f"[rank0]:{TIMEOUT}\n[rank7]: {FULL}\n[rank2]: {FULL}\n")["first_failure"]
    assert (first["rank"], first["line_number"]) == (7, 2)


@pytest.mark.parametrize("steps", [1, 2000])
def test_an_error_that_the_job_outlived_is_not_its_failure(steps):
    log = f"[rank0]: KeyError: 1\n{STEP * steps}[rank2]: KeyError: 2\n[rank1]: KeyError: 3\n"
    assert explain(input=log)["first_failure"]["rank"] == 2


def test_a_match_is_shown_in_the_first_log_to_fail_and_counted_in_all(tmp_path):
    write(tmp_path, {"0.err": f"14:07:12 {FAULT}", "1.err": f"14:07:11 {FAULT}", "2.err": TIMEOUT})
    match = explain(*sorted(tmp_path.iterdir()))["matches"][0]
    assert (match["file"], match["line_number"], match["count"]) == (str(tmp_path / "1.err"), 2, 2)
    said = call(HIPGUIDE, "explain", tmp_path).stdout
    assert said.startswith(f"First to fail: rank 1, in {tmp_path / '1.err'}\n")


def test_what_is_no_log_in_a_folder_is_passed_over(tmp_path):
    write(tmp_path, {"a.log": FAULT, "model.pt": FULL, "train.py": FULL, ".git/log": FULL})
    (tmp_path / "b.gz").write_bytes(gzip.compress(FULL.encode())[:12])
    done = call(HIPGUIDE, "explain", tmp_path)
    assert "hip-oom" not in done.stdout
    assert "b.gz" in done.stderr
