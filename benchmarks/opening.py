"""Every lesson step, lab and exercise, opened for the first time in one session."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.responses import CTRL_N, LARGE, Response, learner_at, response, summary
from benchmarks.timing import Row, ms
from coursekit.course.contents import Kind, main_path
from tests.support.terminal import RIGHT

_QUIET_SECONDS = 0.1


def rows(home: Path) -> Iterator[Row]:
    places = list(_places())
    items: dict[str, Response] = {}
    steps: dict[str, Response] = {}
    with learner_at(places[0][0], LARGE) as terminal:
        for (_left, key), (name, _key) in pairwise(places):
            found = response(terminal, key, _QUIET_SECONDS, patience=5)
            assert found, f"{name} did not open"
            (items if name in main_path() else steps)[name] = found
        terminal.expect(list(main_path().values())[-1].lesson.title)
    for what, opened in (("lesson, lab and exercise", items), ("later lesson step", steps)):
        worst = max(opened, key=opened.__getitem__)
        figures = f"{summary(list(opened.values()))}; worst, `{worst}`: {ms(opened[worst].seconds)}"
        yield Row(f"Opening each {what}, 120x40", figures, "target: 60 ms")


def _places() -> Iterator[tuple[str, str]]:
    """Each place in the course, and the key that leaves it."""
    for item in main_path().values():
        if item.kind is Kind.LESSON:
            yield item.id, RIGHT
            yield from ((f"{item.id}/{step.id}", RIGHT) for step in item.lesson.steps[1:])
        else:
            yield item.id, CTRL_N
