"""Steps in the debugger, and lines at its prompt."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.responses import LEFT, learner_at, response, responses, summary
from benchmarks.timing import Row, ms
from tests.support.answers import answer
from tests.support.terminal import CTRL_R, RIGHT

CTRL_D = "\x04"
_LINES = ("X.shape", "a = X * 2", "a", "np.log(a).sum(axis=0)", "a + np.ones((7, 3))")
_TARGET = "target: p95 33 ms"


def rows(home: Path) -> Iterator[Row]:
    wrong = answer("gaussian-nb", "loops", ("self.variance / 2", "self.variance / 4"))
    with learner_at("gaussian-nb", answer=wrong) as terminal:
        terminal.send(CTRL_R)
        terminal.expect("expected")
        terminal.settle(2)
        start = time.perf_counter()
        terminal.send(CTRL_D)
        opening = terminal.arrival_of("step 1/") - start
        yield Row("Opening the debugger after a check of `gaussian-nb`", ms(opening))
        terminal.settle(1)
        steps = responses(terminal, [RIGHT] * 30 + [LEFT] * 25)
        yield Row("A step in it, forwards or back", summary(steps), _TARGET)
        response(terminal, "\r")
        lines = []
        for line in _LINES * 8:
            response(terminal, line)
            lines += responses(terminal, "\r")
        yield Row("A line at its prompt", summary(lines), _TARGET)
