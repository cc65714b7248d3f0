"""The checks of a lesson's drills: their links, and that their problems fit."""

from collections.abc import Iterator

from classroom.practice.session import Trial
from coursekit.course.concepts import Concept, concepts, read_concepts
from coursekit.course.contents import Lesson
from coursekit.course.manifest import Kind, available
from coursekit.course.source import CourseError, line_of, read_text
from coursekit.i18n import _
from tui.render import typeset
from tui.validation.text import ROOM, give_each_answer, link_faults, size_faults
from tui.widgets.step import lay_out

_SEEDS = range(50)


def drill_problems(lesson: Lesson) -> Iterator[CourseError]:
    path = lesson.folder.path / "drills.toml"
    for concept in read_concepts(lesson):
        line = line_of(read_text(path), "id", concept.key)
        yield from (CourseError(path, line, fault) for fault in _link_faults(concept))
        yield from (CourseError(path, line, fault) for fault in _size_faults(concept) if fault)


def _link_faults(concept: Concept) -> Iterator[str]:
    for step in (concept.step, *concept.questions):
        yield from link_faults(f"{concept.lesson.id}/{step}")
    exercises = {entry.id for entry in available() if entry.kind is Kind.EXERCISE}
    for name in sorted({*concept.exercises, *concept.mistakes} - exercises):
        yield _("There is no exercise “{name}”.").format(name=name)
    if (first := concepts().get(concept.id)) and first.lesson is not concept.lesson:
        yield _("Two items are called “{name}”.").format(name=concept.key)


def _size_faults(concept: Concept) -> Iterator[str]:
    longest = max(_SEEDS, key=lambda seed: len(str(concept.problem(seed))))
    trial = Trial(concept, longest, lambda _is_right: None)
    for fault in give_each_answer(trial):
        yield fault
        yield from size_faults(lay_out(trial, typeset.BLANK, ROOM).lines, ROOM.height - 1)
