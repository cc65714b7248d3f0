"""A learner's way through one lesson: the step they are on, and their answers there."""

from classroom.record import Record
from lessons.course import Lesson
from lessons.markup import Block, Question, Step


class Reading:
    def __init__(self, lesson: Lesson, record: Record, position: int | None = None) -> None:
        """With a position given, this is a look at one step, and the bookmark stays put."""
        self.lesson, self._record = lesson, record
        self._keeps_place = position is None
        self.go_to(lesson.position_of(record.step(lesson.id)) if position is None else position)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.position]

    @property
    def is_last(self) -> bool:
        return self.position == len(self.lesson.steps) - 1

    @property
    def question(self) -> Question | None:
        return next((b for b in self.lesson.blocks(self.step) if isinstance(b, Question)), None)

    @property
    def tried(self) -> list[int]:
        options = range(len(self.question.options) if self.question else 0)
        return [n for n in self._record.responses(self.lesson.id, self.step.id) if n in options]

    @property
    def is_waiting(self) -> bool:
        """Whether this step has a question that is not solved yet."""
        question = self.question
        return question is not None and not any(question.options[n].correct for n in self.tried)

    @property
    def blocks(self) -> list[Block]:
        """What follows a question stays hidden until the learner has made a prediction."""
        blocks, question = self.lesson.blocks(self.step), self.question
        return blocks[: blocks.index(question) + 1] if question and not self.tried else blocks

    def go_to(self, position: int) -> None:
        self.position = min(max(position, 0), len(self.lesson.steps) - 1)
        self.explained = next(reversed(self.tried), None)
        self.pointer = self.explained or 0
        if self._keeps_place:
            self._record.visit(self.lesson.id, self.step.id)

    def choose(self, option: int) -> None:
        """Once the question is solved, the other options can be read without being recorded."""
        question = self.question
        if question is None or option not in range(len(question.options)):
            return
        if self.is_waiting and option not in self.tried:
            correct = question.options[option].correct
            self._record.respond(self.lesson.id, self.step.id, option, correct)
        self.pointer = self.explained = option

    def finish(self) -> None:
        self._record.finish(self.lesson.id)
