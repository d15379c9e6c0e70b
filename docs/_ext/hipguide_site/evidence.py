"""Says what a case rests on."""

from collections.abc import Sequence

from docutils import nodes

from .report import Case, Record, Result, Toolchain
from .transcripts import OUTCOMES, on_software, outcome, software
from .widgets import Content, joined, label, literal, paragraph, prose, table

MEANINGS = {
    "compiled": "The real compiler's diagnostics, ISA or resource report.",
    "host": "Ran on the CPU alone. The page names the software that ran.",
    "simulated": "The gfx942 program ran on AMD's runtime, over a simulated MI300X.",
    "mi300x": "Ran on an MI300X.",
    "nvidia": "The CUDA original ran on an NVIDIA GPU.",
    "reported": "Cannot run here, and rests on the cited source.",
}
NO_MI300X = "not yet run on MI300X"


def labels(case: Case) -> list[Content]:
    return joined(map(label, case.evidence or ["skipped"]))


def mi300x_records(case: Case) -> list[Record]:
    return [record for record in case.records if record.target == "mi300x"]


def mi300x_caveat(case: Case) -> str:
    """Why the case has not earned the label `mi300x`. Empty if it has."""
    states = {record_state(record) for record in mi300x_records(case)}
    if "mi300x" in case.evidence:
        return ""
    if "disagrees" in states:
        return "an MI300X did not do as this page says"
    if "run" in states:
        return "run on MI300X, but for the steps that fault or hang it"
    return "changed since it was run on MI300X" if states else NO_MI300X


def one_line(case: Case) -> list[Content]:
    seen = [result for result in case.results if result.ran and result.evidence != "reported"]
    facts = [f"checked {on_software(seen)}"] if seen else []
    return [*labels(case), " ", "; ".join(filter(None, [*facts, mi300x_caveat(case)]))]


def result_cell(results: Sequence[Result]) -> list[Content]:
    cell: list[Content] = []
    for result in results:
        if result.ran:
            cell += [label(result.evidence), outcome(result)]
        else:
            cell += [label("skipped"), result.skipped]
    return joined(cell) or ["not checked"]


def record_state(record: Record) -> str:
    if record.stale:
        return "stale"
    if not record.ok:
        return "disagrees" if record.target == "mi300x" else "failed"
    return "compiled only" if record.evidence == "compiled" else "run"


def record_outcome(record: Record) -> str:
    if record.target == "mi300x":
        return {**OUTCOMES, "limit": "does not finish"}.get(record.outcome, record.outcome)
    return "passes" if record.ok else "fails"


def record_tools(record: Record) -> str:
    if record.target != "mi300x":
        return record.compiler
    driver = f", amdgpu {record.driver}" if record.driver else ""
    return f"ROCm {record.release} as packaged by {record.packager}{driver}"


def timings(record: Record) -> str:
    return ", ".join(f"{time:g} µs" for time in record.microseconds)


def record_words(record: Record) -> str:
    state = record_state(record)
    tools = f"{record_tools(record)}, {record.date[:10]}"
    if state == "stale":
        return f"was recorded before its files last changed ({tools})"
    if state == "compiled only":
        return f"compiles, and was not run ({tools})"
    where = f" on {record.gpu}" if record.gpu else ""
    speed = f", at {timings(record)} a launch" if record.microseconds else ""
    return f"{record_outcome(record)}{where}{speed} ({tools})"


def records(case: Case) -> list[Record]:
    """A compile adds nothing to a fresh run of the same step on the same vendor's GPU."""
    run = {(r.target, r.variant) for r in case.records if record_state(r) == "run"}
    return [
        record
        for record in case.records
        if record_state(record) != "compiled only" or (record.target, record.variant) not in run
    ]


def vendor(record: Record) -> str:
    return "NVIDIA" if record.target == "nvidia" else record.target.upper()


def toolchain_words(toolchain: Toolchain) -> str:
    return (
        f"{toolchain.name.split()[0]} {toolchain.release} as packaged by {toolchain.packager}: "
        f"HIP runtime {toolchain.runtime}, {toolchain.compiler}."
    )


def _step_table(case: Case, toolchains: Sequence[Toolchain]) -> list[nodes.Node]:
    """A column for each toolchain, but one for those that ran the same software to the same end."""
    columns: dict[tuple[str, ...], list[Result]] = {}
    for toolchain in toolchains:
        results = [result for result in case.results if result.rocm == toolchain.rocm]
        ran = [result for result in results if result.ran]
        if results:
            key = (software(ran) if ran else toolchain.name, *(r.outcome for r in results))
            columns.setdefault(key, results)
    rows = (
        [
            [literal(step.name)],
            *(
                result_cell([r for r in each if r.variant == step.name])
                for each in columns.values()
            ),
        ]
        for step in case.steps
    )
    return [table(["Step", *(key[0] for key in columns)], rows)] if columns else []


def details(case: Case, toolchains: Sequence[Toolchain]) -> list[nodes.Node]:
    used = [t for t in toolchains if any(r.used_rocm and r.rocm == t.rocm for r in case.results)]
    notes: list[list[Content]] = [[label(name), " ", MEANINGS[name]] for name in case.evidence]
    notes += [[toolchain_words(toolchain)] for toolchain in used]
    for reason in dict.fromkeys(step.hardware for step in case.steps if step.hardware):
        notes.append(["Needs hardware: ", *prose(reason)])
    for record in records(case):
        state = label(record_state(record))
        step = literal(record.variant)
        notes.append([f"{vendor(record)}: ", state, " ", step, f" {record_words(record)}."])
        if record_state(record) == "disagrees":
            notes += [[problem] for problem in record.problems]
    if caveat := mi300x_caveat(case):
        notes.append([nodes.strong("", f"Status: {caveat}.")])
    return [*_step_table(case, toolchains), *(paragraph(*note, style="hg-note") for note in notes)]
