"""One learner's memory, the grader's included, through many checks and changes of screen."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.responses import learner_at, onward, response
from benchmarks.timing import Row
from coursekit.course.contents import main_path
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
    *items, _last = main_path().values()
    with learner_at(items[0].id) as terminal:
        for item in items:
            response(terminal, onward(item))
        terminal.open("sigmoid", "def sigmoid")
        response(terminal, CTRL_R, quiet=0.5)
        figure = f"{_pss(terminal)}; {_unshared(terminal)} if no other program shared a library"
        yield Row("PSS with the grader, after opening every item", figure, _TARGET)
        others = {*terminal.process.children(recursive=True)} - {*_processes(terminal)}
        extra = sum(each.memory_full_info().pss for each in others)
        yield Row("PSS that the scikit-learn helper adds", f"{extra / 1e6:.0f} MB")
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


def _processes(terminal: Terminal) -> list[psutil.Process]:
    """All but the scikit-learn helper, which only code that imports that library starts."""
    children = terminal.process.children(recursive=True)
    return [terminal.process, *(each for each in children if "scientific" not in each.cmdline())]


def _pss(terminal: Terminal) -> str:
    return f"{sum(each.memory_full_info().pss for each in _processes(terminal)) / 1e6:.0f} MB"


def _unshared(terminal: Terminal) -> str:
    """PSS divides a library among all the programs that use it, and this benchmark is one."""
    private, mapped = 0, Counter[str]()
    for process in _processes(terminal):
        maps = process.memory_maps()
        private += sum(each.pss if each.path.startswith("[") else each.anonymous for each in maps)
        mapped |= Counter({each.path: each.rss - each.anonymous for each in maps})
    return f"{(private + mapped.total()) / 1e6:.0f} MB"
