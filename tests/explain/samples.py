"""The logs that test `explain`, on the command line and in the browser."""

import csv
import html
import io
import itertools
import json
import subprocess
import tempfile
import textwrap
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

HERE = Path(__file__).parent
HIPGUIDE = HERE.parents[1] / "build/bin/hipguide"
NO_CASE = "nothing in the catalog fits"


@dataclass
class Sample:
    name: str
    text: str
    slugs: list  # Any of them is right. Empty for a log that is no ROCm failure.
    group: str = "logs"
    added: bool = False  # Its case was written after the report was collected.
    first: str = ""  # What comes first where that is wrong: a slug, or "none" for silence.

    def is_answered_as_recorded(self, matches):
        if not self.first:
            return self.place_in(matches) == 1
        return self.first == (matches[0]["id"].split("/")[1] if matches else "none")

    def place_in(self, matches):
        """1 if the right answer came first, and None if it did not come."""
        found = [match["id"].split("/")[1] for match in matches]
        if not self.slugs:
            return None if found else 1
        return next((n for n, slug in enumerate(found, 1) if slug in self.slugs), None)


def slugs_of(label):
    labels = [label] if isinstance(label, str) else label
    return [name.split("/")[-1] for name in labels if name != "none"]


def logs():
    with (HERE / "logs/index.tsv").open() as index:
        return [
            Sample(row["file"], (HERE / "logs" / row["file"]).read_text(), slugs_of(row["case"]))
            for row in csv.DictReader(index, delimiter="\t")
        ]


def reports():
    return [
        Sample(
            report["url"],
            report["log"],
            slugs_of(report.get("case", NO_CASE)),
            report["set"],
            report.get("added", False),
            report["first"] if "missed" in report else "",
        )
        for path in sorted(HERE.glob("reports/*.toml"))
        for report in tomllib.loads(path.read_text())["report"]
    ]


def explain(log):
    data = log if isinstance(log, bytes) else log.encode()
    done = subprocess.run([HIPGUIDE, "explain", "--json", "-"], input=data, capture_output=True)
    matches = json.loads(done.stdout)["matches"]
    assert done.returncode == (0 if matches else 1), done.stderr
    return matches


def explain_each(logs):
    """What explain() gives for each, in a small part of the time."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"log-{number}") for number in range(len(logs))]
        for file, log in zip(files, logs, strict=True):
            file.write_bytes(log.encode())
        answers = json.loads(subprocess.check_output([HIPGUIDE.with_name("explain_each"), *files]))
    return [[{**match, "file": "-"} for match in answer["matches"]] for answer in answers]


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def prefixed(prefix):
    return each_line(lambda line: prefix + line)


def cut_at(width):
    return each_line(
        lambda line: "\n".join(line[at : at + width] for at in range(0, len(line), width))
    )


def word_wrapped(text):
    return each_line(lambda line: textwrap.fill(line, 60))(text)


def coloured(line):
    return " ".join(f"\x1b[1;31m{word}\x1b[0m" for word in line.split(" ")) + "\x1b[K"


def docker_record(line):
    return json.dumps({"log": line + "\n", "stream": "stderr", "time": "2026-03-02T14:07:11Z"})


def as_csv(text):
    table = io.StringIO()
    csv.writer(table).writerows((1735500000123, line) for line in text.splitlines())
    return table.getvalue()


# Ways in which the same log arrives, as text.
DISGUISES = {
    "breaks of html": lambda text: html.escape(text).replace("\n", "<br>"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "torchrun": prefixed("[default3]:[rank3]: "),
    "ray": prefixed("\x1b[36m(RayTrainWorker pid=812, ip=192.0.2.4)\x1b[0m "),
    "timestamps": prefixed("2026-03-02T14:07:11.1200000Z "),
    "colour": each_line(coloured),
    "pasted colour": each_line(lambda line: coloured(line)[:-3].replace("\x1b", "^[")),
    "progress bar": prefixed(" 41%|████▏     | 41/100 [00:04<00:06]\r"),
    "cut at 80 columns": cut_at(80),
    "cut at 41 columns, then prefixed": lambda text: prefixed("trainer-1  | ")(cut_at(41)(text)),
    "word-wrapped": word_wrapped,
    "framed": lambda text: each_line(lambda line: f"│ {line:60} │")(word_wrapped(text)),
    "docker's JSON": each_line(docker_record),
    "wrapped in docker's JSON": lambda text: each_line(docker_record)(word_wrapped(text)),
    "repr": lambda text: f"stderr: {text.encode()!r}",
    "repr of a dict": lambda text: repr({"stderr": text}),
    "HTML": lambda text: f"<pre>{html.escape(text)}</pre>",
    "CSV": as_csv,
    "one JSON string": lambda text: json.dumps({"stderr": each_line(coloured)(text)}),
}


def disguised_logs():
    """Each log in two disguises, dealt out so that every disguise meets several logs."""
    disguises = itertools.cycle(DISGUISES.items())
    return [
        replace(log, name=f"{log.name}, {name}", text=disguise(log.text))
        for log in logs()
        for name, disguise in itertools.islice(disguises, 2)
    ]
