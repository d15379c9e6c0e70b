"""Runs Debian's prebuilt rocRAND and hipRAND tests under `hipguide sim`, and names each outcome.

Exits with 1 if a case failed, and with 77 if the test programs are not installed.
"""

import argparse
import dataclasses
import fnmatch
import hashlib
import json
import os
import re
import select
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

FORMAT = 1
PACKAGES = ("librocrand1-tests", "libhiprand1-tests")
PASSED, FAILED, TIMED_OUT, SKIPPED = OUTCOMES = ("passed", "failed", "timed out", "skipped")
VERDICT = re.compile(r"\[ +(OK|FAILED|SKIPPED) +\] ")
OUTCOME_OF_VERDICT = {"OK": PASSED, "FAILED": FAILED, "SKIPPED": SKIPPED}
KEPT_LINES = 12


@dataclasses.dataclass
class Result:
    outcome: str
    cpu_seconds: float
    output: list[str]


# Keyed by "program:Suite.case".
Results = dict[str, Result]


def list_cases(program: Path) -> list[str]:
    listing = subprocess.run(
        [program, "--gtest_list_tests"], capture_output=True, text=True, check=True
    ).stdout
    return cases_in(listing)


def cases_in(listing: str) -> list[str]:
    """The enabled cases in what a program prints for --gtest_list_tests."""
    suite = ""
    cases = []
    for line in filter(str.strip, listing.splitlines()):
        if line.startswith(" "):
            cases.append(suite + line.split()[0])
        else:
            suite = line.split()[0]
    return [case for case in cases if "DISABLED_" not in case]


def family_of(case: str) -> str:
    """The same for every type and parameter that one test is instantiated with."""
    return re.sub(r"/\d+(?=\.)|/[^./]*$", "", case)


def sample(cases: list[str], size: int) -> list[str]:
    """Of each family, the `size` cases whose names have the lowest SHA-256."""
    families = defaultdict(list)
    for case in sorted(cases, key=lambda name: hashlib.sha256(name.encode()).digest()):
        families[family_of(case)].append(case)
    chosen = {case for members in families.values() for case in members[:size]}
    return [case for case in cases if case in chosen]


def lines_of(descriptor: int) -> Iterator[str | None]:
    """Also yields None after every read, and at least ten times a second."""
    pending = b""
    while True:
        if select.select([descriptor], [], [], 0.1)[0]:
            chunk = os.read(descriptor, 1 << 16)
            if not chunk:
                return
            *lines, pending = (pending + chunk).split(b"\n")
            yield from (line.decode(errors="replace") for line in lines)
        yield None


class CpuClock:
    """The CPU time of all of a process's threads. It stops when the process ends."""

    def __init__(self, pid: int) -> None:
        self.stat = Path(f"/proc/{pid}/stat")
        self.seconds = 0.0

    def read(self) -> float:
        try:
            fields = self.stat.read_text().rpartition(")")[2].split()
        except OSError:
            return self.seconds
        self.seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        return self.seconds


def run_batch(program: Path, cases: list[str], limit: float) -> Iterator[tuple[str, Result]]:
    """Runs cases in one process, until one of them ends it or passes the limit."""
    command = ["hipguide", "sim", "--threads", "1", "--time-limit", "3600", "--"]
    command += ["sh", "-c", 'echo $$; exec "$@"', "sh", str(program), "--gtest_color=no"]
    command += ["--gtest_filter=" + ":".join(cases)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, bufsize=0
    ) as process:
        assert process.stdout is not None
        try:
            first = process.stdout.readline().decode(errors="replace")
            if not first.strip().isdigit():
                sys.exit(f"cannot start {program.name}: {first}")
            clock = CpuClock(int(first))
            running, start = None, 0.0
            output: list[str] = []
            for line in lines_of(process.stdout.fileno()):
                used = round(clock.read() - start, 2)
                if line is None:
                    if running and used > limit:
                        yield running, Result(TIMED_OUT, used, output)
                        return
                elif line.startswith("[ RUN      ] "):
                    running, start, output = line.split()[3], clock.read(), []
                elif running and (verdict := VERDICT.search(line)):
                    outcome = OUTCOME_OF_VERDICT[verdict[1]]
                    yield running, Result(outcome, used, [] if outcome == PASSED else output)
                    running = None
                elif running and len(output) < KEPT_LINES:
                    output.append(line)
            if running:
                output.append(f"ended with status {process.wait()}")
                yield running, Result(FAILED, round(clock.read() - start, 2), output)
        finally:
            process.terminate()


def run_cases(program: Path, cases: list[str], limit: float) -> Iterator[tuple[str, Result]]:
    left = list(cases)
    while left:
        before = len(left)
        for case, result in run_batch(program, list(left), limit):
            left.remove(case)
            yield case, result
        if len(left) == before:
            yield left.pop(0), Result(FAILED, 0, ["the program ended before this case began"])


def load(path: Path | None) -> Results:
    if path is None or not path.exists():
        return {}
    try:
        stored = json.loads(path.read_text())
        if stored["format"] != FORMAT:
            raise ValueError(f"format {stored['format']}, not {FORMAT}")
        return {name: Result(**fields) for name, fields in stored["cases"].items()}
    except (ValueError, KeyError, TypeError) as error:
        sys.exit(f"{path} is not a results file of this script: {error}")


def save(path: Path, results: Results) -> None:
    cases = {name: dataclasses.asdict(result) for name, result in sorted(results.items())}
    draft = path.with_name(path.name + ".new")
    draft.write_text(json.dumps({"format": FORMAT, "cases": cases}, indent=1) + "\n")
    draft.replace(path)


def needs_run(earlier: Result | None, limit: float) -> bool:
    if earlier is None or earlier.outcome == FAILED:
        return True
    return earlier.outcome == TIMED_OUT and earlier.cpu_seconds < limit


def totals(results: Iterable[Result]) -> str:
    counts = Counter(result.outcome for result in results)
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in OUTCOMES)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("patterns", nargs="*", default=["*"], help="globs on PROGRAM:SUITE.CASE (default: all)")
    add("--limit", type=float, default=2, help="CPU seconds for each case (default: 2)")
    add("--sample", type=int, help="run only this many instances of each parameterised test")
    add("--results", type=Path, help="keep results here; rerun only failures and new cases")
    add("--strict", action="store_true", help="exit with 1 unless every case passed")
    add("--folder", type=Path, default=Path("/usr/libexec/rocm"), help="holds the packages")
    return parser.parse_args()


def matches(pattern: str, name: str) -> bool:
    """A pattern with no colon takes all of a program's cases."""
    return fnmatch.fnmatchcase(name, pattern if ":" in pattern else f"{pattern}:*")


def chosen_cases(program: Path, patterns: list[str], size: int | None) -> list[str]:
    own = [glob for glob in patterns if fnmatch.fnmatchcase(program.name, glob.partition(":")[0])]
    cases = list_cases(program) if own else []
    cases = [case for case in cases if any(matches(glob, f"{program.name}:{case}") for glob in own)]
    return cases if size is None else sample(cases, size)


def main() -> int:
    options = parse_arguments()
    programs = [path for name in PACKAGES for path in sorted(options.folder.glob(f"{name}/test_*"))]
    if not programs:
        print(f"skipped: {' and '.join(PACKAGES)} are not installed in {options.folder}")
        return 77

    known = load(options.results)
    results: Results = {}
    for program in programs:
        cases = chosen_cases(program, options.patterns, options.sample)
        names = {case: f"{program.name}:{case}" for case in cases}
        due = [case for case in cases if needs_run(known.get(names[case]), options.limit)]
        for case, result in run_cases(program, due, options.limit):
            known[names[case]] = result
            if options.results:
                save(options.results, known)
        for name in names.values():
            results[name] = result = known[name]
            print(f"{result.outcome:<9} {result.cpu_seconds:6.2f} s  {name}", flush=True)
            sys.stdout.writelines(f"    {line}\n" for line in result.output)

    print(totals(results.values()))
    for pattern in options.patterns:
        if not any(matches(pattern, name) for name in results):
            sys.exit(f"no case matches {pattern}")
    allowed = {PASSED} if options.strict else {PASSED, TIMED_OUT, SKIPPED}
    return int(any(result.outcome not in allowed for result in results.values()))


if __name__ == "__main__":
    sys.exit(main())
