import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Job:
    name: str
    command: Sequence[str | Path]
    # For a snippet whose point is that it does not compile. Its case checks which error it gives.
    may_not_compile: bool = False

    def is_exempt(self, output: str) -> bool:
        checks = set(re.findall(r"(?m): error: .* \[([\w.-]+)[^\]]*\]$", output))
        from_compiler = all(check.startswith("clang-diagnostic-") for check in checks)
        return self.may_not_compile and bool(checks) and from_compiler
