"""The site's explain.js, on the logs and reports that test the command."""

import pytest
from explain import samples, whole_logs

IN_THE_PAGE = "return arguments[0].map((log) => hipguideExplain(hipguideRules, log).matches)"


def answered(reader, chosen):
    reader.open("index.html")
    return zip(chosen, reader.script(IN_THE_PAGE, [sample.text for sample in chosen]), strict=True)


def whole_jobs():
    return [samples.Sample(log, log, []) for log, _ in whole_logs.FIRST_ANSWERS]


@pytest.mark.parametrize("collect", [samples.logs, samples.disguised_logs, whole_jobs])
def test_the_browser_agrees_with_the_command_field_for_field(reader, collect):
    for sample, matches in answered(reader, collect()):
        # The site links to its own pages, wherever it is served from.
        expected = [{**match, "url": ""} for match in samples.explain(sample.text)]
        assert [{**match, "url": ""} for match in matches] == expected, sample.name


def test_the_browser_gives_the_public_reports_their_recorded_answers(reader):
    for report, matches in answered(reader, samples.reports()):
        assert report.is_answered_as_recorded(matches), report.name
