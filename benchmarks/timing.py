import statistics
import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    ours: str
    baseline: str = ""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(repeats: int, *measures: Callable[[], float]) -> list[float]:
    """Medians. The measures take turns, so that a busy spell slows them alike."""
    rounds = [[measure() for measure in measures] for _ in range(repeats + 1)][1:]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def ms(duration: float) -> str:
    return f"{duration * 1000:.{2 if duration < 0.01 else 0}f} ms"


def versus(what: str, ours: float, name: str, theirs: float) -> Row:
    return Row(what, ms(ours), f"{name}: {ms(theirs)} (ours takes {ours / theirs:.2f}x)")
