"""A learner's way through one lesson: the step they are on, and their answers there."""

from classroom.learner.answering import UNFORESEEN, Answering
from classroom.learner.record import Record
from coursekit.authoring.markup import Block, Step
from coursekit.course.contents import Lesson


def learner_seed(record: Record) -> str:
    """The same at every launch, and not the same as a neighbour's in a workshop."""
    return ascii(record.path.absolute())


class Reading(Answering):
    def __init__(self, lesson: Lesson, record: Record, position: int | None = None) -> None:
        """With a position given, this is a look at one step, and the bookmark stays put.

        A primer is often entered halfway, so there any reading counts.
        """
        self.lesson, self._record = lesson, record
        self._keeps_place = position is None or lesson.is_primer
        self.go_to(lesson.position_of(record.step(lesson.id)) if position is None else position)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.position]

    @property
    def is_last(self) -> bool:
        return self.position == len(self.lesson.steps) - 1

    @property
    def all_blocks(self) -> list[Block]:
        return self.lesson.blocks(self.step)

    @property
    def tried(self) -> list[int]:
        options = range(UNFORESEEN, len(self.question.options) if self.question else 0)
        return [n for n in self._record.responses(self.lesson.id, self.step.id) if n in options]

    @property
    def shuffle_seed(self) -> str:
        return f"{learner_seed(self._record)} {self.lesson.id}/{self.step.id}"

    def go_to(self, position: int) -> None:
        self.position = min(max(position, 0), len(self.lesson.steps) - 1)
        self.explained = next(reversed(self.tried), None)
        self.setting = None
        self.pointer = self.order.index(self.explained) if self.explained in self.order else 0
        self.submitted = self._record.last_typed(self.lesson.id, self.step.id)
        self.typed = "" if self.is_waiting else self.submitted
        if self._keeps_place:
            visit = self._record.visit_aside if self.lesson.is_primer else self._record.visit
            visit(self.lesson.id, self.step.id)
            if self.is_last:
                self._record.finish(self.lesson.id)

    def _note(self, option: int, correct: bool, typed: str | None = None) -> None:
        self._record.respond(self.lesson.id, self.step.id, option, correct, typed)
