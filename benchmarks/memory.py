"""One learner's memory, the grader's included, through many checks and changes of screen."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.responses import learner_at, onward, response
from benchmarks.timing import Row
from lessons.course import course
from tests.support.answers import answer
from tests.support.terminal import CTRL_R, Terminal

ROUNDS, REPORTS = 500, 5
"""Each round has two checks and two changes of screen."""
ESCAPE, BACKSPACE = "\x1b[27u", "\x7f"  # A bare escape would wait for the rest of a sequence.
_TARGET = "target: 90 MB, and flat"


def rows(home: Path) -> Iterator[Row]:
    if sys.platform != "linux":
        yield Row("Memory", "only Linux reports PSS")
        return
    *items, _last = course().values()
    with learner_at(items[0].id) as terminal:
        for item in items:
            response(terminal, onward(item))
        response(terminal, CTRL_R, quiet=0.5)
        yield Row("PSS with the grader, after opening every item", _pss(terminal), _TARGET)
    source = answer("gaussian-nb", "vectorised", ("rows.var(", "rows.std("))
    with learner_at("gaussian-nb", answer=source) as terminal:
        figures = []
        for done in range(ROUNDS + 1):
            _round(terminal)
            if done % (ROUNDS // REPORTS) == 0:
                figures.append(_pss(terminal))
    what = f"PSS through {2 * ROUNDS:,} checks and {2 * ROUNDS:,} changes of screen"
    yield Row(what, ", ".join(figures), _TARGET)


def _round(terminal: Terminal) -> None:
    out_of_date = "before your last edit"
    for keys, wanted in ((CTRL_R, "f9 lesson"), ("\r", out_of_date)):
        terminal.send(keys)
        terminal.expect(wanted)
    terminal.send(CTRL_R)
    while out_of_date in terminal.text:
        assert terminal.read(5), "the second check gave no verdict"
    for keys, wanted in ((BACKSPACE + ESCAPE, "q quit"), ("\r", "f8 help")):
        terminal.send(keys)
        terminal.expect(wanted)


def _pss(terminal: Terminal) -> str:
    processes = [terminal.process, *terminal.process.children(recursive=True)]
    return f"{sum(process.memory_full_info().pss for process in processes) / 1e6:.0f} MB"
