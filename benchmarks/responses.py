"""What the installed command does in answer to keys, seen through a real pseudo-terminal."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import ms
from classroom.learner.home import answer_path
from coursekit.course.contents import Item, Kind
from tests.support.terminal import RIGHT, Terminal

LEFT, END, PAGE_DOWN, CTRL_N = "\x1b[D", "\x1b[F", "\x1b[6~", "\x0e"
END_OF_FILE = "\x1b[1;5F"
LARGE = (120, 40)
QUIET_SECONDS = 0.04
# Longer than the app leaves between the imports that it makes while the first screen is read.
_STARTED_SECONDS = 1.8


class Response(NamedTuple):
    seconds: float
    """From the key to the last byte that it caused."""
    size: int


@contextmanager
def learner_at(
    item: str,
    size: tuple[int, int] = (80, 24),
    answer: str = "",
    prepare: Callable[[Path], None] | None = None,
) -> Iterator[Terminal]:
    """A new learner with this item open, in truecolor, whose codes are the longest."""
    with tempfile.TemporaryDirectory() as home:
        if prepare:
            prepare(Path(home))
        if answer:
            path = answer_path(Path(home), item)
            path.parent.mkdir()
            path.write_text(answer)
        environment = {"CLASIFICA_HOME": home, "COLORTERM": "truecolor"}
        with Terminal("open", item, "--lang", "en", size=size, cwd=home, **environment) as terminal:
            terminal.expect("Clasifica ›")
            terminal.settle(_STARTED_SECONDS)
            yield terminal


def onward(item: Item) -> str:
    """The keys that lead from this item to the next."""
    return END + RIGHT if item.kind is Kind.LESSON else CTRL_N


def response(
    terminal: Terminal, keys: str, quiet: float = QUIET_SECONDS, patience: float = 0.25
) -> Response | None:
    """None if the keys change nothing, as at the end of a slider."""
    before, start = terminal.bytes_read, time.perf_counter()
    terminal.send(keys)
    if not terminal.read(patience, parse=False):
        return None
    while terminal.read(quiet, parse=False):
        pass
    return Response(terminal.last_read_at - start, terminal.bytes_read - before)


def responses(terminal: Terminal, keys: Iterable[str]) -> list[Response]:
    return [found for key in keys if (found := response(terminal, key))]


def median(found: Sequence[Response]) -> float:
    return statistics.median(each.seconds for each in found)


def p95(found: Sequence[Response]) -> float:
    return statistics.quantiles([each.seconds for each in found], n=20, method="inclusive")[-1]


def most_written(found: Sequence[Response]) -> str:
    return f"at most {max(each.size for each in found) / 1000:.1f} KB"


def summary(found: Sequence[Response]) -> str:
    return f"{ms(median(found))}, p95 {ms(p95(found))}, {most_written(found)}"
