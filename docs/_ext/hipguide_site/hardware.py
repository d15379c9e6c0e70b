"""The status page's tables of what real MI300X cards did."""

from collections import Counter
from collections.abc import Callable

from docutils import nodes

from . import evidence
from .page import Page
from .report import Case, Record, Result
from .transcripts import outcome
from .widgets import Content, label, literal, paragraph, prose, span, table


def _records(page: Page) -> list[tuple[Case, Record]]:
    page.depend("catalog")
    cases = page.project.cases.values()
    return [(case, record) for case in cases for record in evidence.mi300x_records(case)]


def _step(page: Page, case: Case, record: Record) -> list[Content]:
    link = page.link(case.page, *prose(case.title), anchor="evidence")
    return [link, span("hg-below", literal(record.variant), f" on ROCm {record.release}")]


def _simulated(case: Case, record: Record) -> Result | None:
    """The same step on the simulator, with the same major version of HIP."""
    major = record.rocm.split(".")[0]
    return next((r for r in case.results_of(record.variant) if r.ran and r.is_on(major)), None)


def runs(page: Page) -> list[nodes.Node]:
    sessions: dict[tuple[str, str, str], Counter[str]] = {}
    for _, record in _records(page):
        session = (record.date[:10], record.gpu, evidence.record_tools(record))
        sessions.setdefault(session, Counter())[evidence.record_state(record)] += 1
    if not sessions:
        return [paragraph("Nobody has sent a record from an MI300X yet.")]
    rows = [
        [[text] for text in (*session, *(str(states[s]) for s in ("run", "disagrees", "stale")))]
        for session, states in sorted(sessions.items(), reverse=True)
    ]
    return [table(["Date", "GPU", "Software", "Steps as expected", "Others", "Stale"], rows)]


def disagreements(page: Page) -> list[nodes.Node]:
    current = [(case, record) for case, record in _records(page) if not record.stale]
    if not current:
        return [paragraph("There is no current record to compare with the simulator.")]
    rows: list[list[list[Content]]] = []
    for case, record in current:
        simulated = _simulated(case, record)
        if record.ok and (simulated is None or simulated.outcome == record.outcome):
            continue
        verdict: list[Content] = ["The case expects this difference."]
        if not record.ok:
            verdict = [label("disagrees"), *(span("hg-below", text) for text in record.problems)]
        on_simulator = outcome(simulated) if simulated else "not run"
        on_hardware = evidence.record_outcome(record)
        rows.append([_step(page, case, record), [on_simulator], [on_hardware], verdict])
    count = paragraph(f"Steps that differ: {len(rows)} of {len(current)}.")
    return [count, table(["Step", "Simulator", "MI300X", "Verdict"], rows)] if rows else [count]


def timings(page: Page) -> list[nodes.Node]:
    rows: list[list[list[Content]]] = [
        [
            _step(page, case, record),
            [evidence.timings(record)],
            [record.gpu, span("hg-below", f"{evidence.record_tools(record)}, {record.date[:10]}")],
        ]
        for case, record in _records(page)
        if record.microseconds and record.ok and not record.stale
    ]
    if not rows:
        return [
            paragraph("There is no current timing. The simulator's time is never shown as one.")
        ]
    return [table(["Step", "Time of a launch", "Measured on"], rows)]


GENERATED: dict[str, Callable[[Page], list[nodes.Node]]] = {
    "hardware-runs": runs,
    "hardware-disagreements": disagreements,
    "hardware-timings": timings,
}
