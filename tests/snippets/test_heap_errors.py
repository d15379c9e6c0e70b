"""What malloc says of a corrupt heap depends on the address layout, unless its cache is off."""

import re
import tomllib

import pytest
from projects import CHECKOUT

HEAP_ERROR = re.compile(r"(free|malloc|realloc|munmap_chunk)\(\): |double free|corrupted ")


def steps_that_expect_a_heap_error():
    for file in sorted(CHECKOUT.glob("snippets/*/*/case.toml")):
        case = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        for step in case.get("step", []):
            if HEAP_ERROR.search(str([each.get("output") for each in step.get("expect", [])])):
                name = f"{file.parent.name}-{step['name']}"
                yield pytest.param(case.get("every_step", {}) | step, id=name)


@pytest.mark.parametrize("step", list(steps_that_expect_a_heap_error()))
def test_a_heap_error_is_not_left_to_chance(step):
    commands = step.get("host", []) + step.get("device", [])
    assert "GLIBC_TUNABLES=glibc.malloc.tcache_count=0 " in "\n".join(commands)
