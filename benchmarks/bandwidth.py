"""The bytes that scrolling writes, and that sitting still should not."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.responses import LARGE, PAGE_DOWN, learner_at, most_written, responses
from benchmarks.timing import Row
from tests.support.answers import answer

IDLE_SECONDS = 2


def rows(home: Path) -> Iterator[Row]:
    idle = 0
    with learner_at("gaussian-nb", LARGE, answer("gaussian-nb", "vectorised") * 12) as terminal:
        code = responses(terminal, [PAGE_DOWN] * 8)
        terminal.send("\x10glossary\r")
        terminal.settle(0.5)
        prose = responses(terminal, [PAGE_DOWN] * 8)
    for what, found in (("code", code), ("the glossary", prose)):
        yield Row(f"Scrolling a page of {what}, 120x40", most_written(found), "target: 15 KB")
    for item in ("roc", "roc-lab", "gaussian-nb"):
        with learner_at(item) as terminal:
            before = terminal.bytes_read
            terminal.read(IDLE_SECONDS)
            idle += terminal.bytes_read - before
    what = f"Idle for {IDLE_SECONDS} s each in a lesson, a lab and an exercise"
    yield Row(what, f"{idle} bytes", "target: 0 bytes")
