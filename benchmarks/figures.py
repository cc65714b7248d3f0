"""The controls of the lessons' pictures."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.responses import Response, learner_at, p95, response, responses, summary
from benchmarks.timing import Row
from classroom.learner.reading import Reading
from classroom.learner.record import Record
from coursekit.authoring.labs import Interactive
from coursekit.authoring.markup import Picture, Step
from coursekit.course.contents import Kind, Lesson, course
from tests.support.terminal import DOWN, RIGHT
from tui.validation.text import give_each_answer

UP = "\x1b[A"
WINDOW = (140, 45)
_THERE_AND_BACK = [UP] * 4 + [DOWN] * 8 + [UP] * 4
_TARGET = "target: p95 33 ms"


def rows(home: Path) -> Iterator[Row]:
    lessons = [item.lesson for item in course().values() if item.kind is Kind.LESSON]
    controls = {name: found for lesson in lessons for name, found in _each_control(lesson)}
    everything = [each for found in controls.values() for each in found]
    what = f"A key on each of the {len(controls)} controls in the lessons, 140x45"
    yield Row(what, summary(everything), _TARGET)
    slowest = max(controls, key=lambda name: p95(controls[name]))
    yield Row(f"The slowest of those, in `{slowest}`", summary(controls[slowest]), _TARGET)


def _each_control(lesson: Lesson) -> Iterator[tuple[str, list[Response]]]:
    if not any(_has_control(lesson, step) for step in lesson.steps):
        return
    with learner_at(lesson.id, WINDOW, prepare=lambda home: _answer_all(lesson, home)) as terminal:
        for step in lesson.steps:
            if _has_control(lesson, step):
                terminal.settle(0.3)
                yield f"{lesson.id}/{step.id}", responses(terminal, _THERE_AND_BACK)
            response(terminal, RIGHT)


def _has_control(lesson: Lesson, step: Step) -> bool:
    pictures = (block for block in lesson.blocks(step) if isinstance(block, Picture))
    return any(isinstance(lesson.picture(block.name), Interactive) for block in pictures)


def _answer_all(lesson: Lesson, home: Path) -> None:
    """So that the pictures that follow a question show."""
    with closing(Record(home)) as record:
        for position in range(len(lesson.steps)):
            list(give_each_answer(Reading(lesson, record, position)))
