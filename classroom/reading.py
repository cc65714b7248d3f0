"""A learner's way through one lesson: the step they are on, and their answers there."""

from classroom.record import Record
from lessons import numeric
from lessons.course import Lesson
from lessons.markup import Block, Question, Step

UNFORESEEN = -1
"""In place of an option: a typed number that the lesson does not explain."""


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
        options = range(UNFORESEEN, len(self.question.options) if self.question else 0)
        return [n for n in self._record.responses(self.lesson.id, self.step.id) if n in options]

    @property
    def is_waiting(self) -> bool:
        """Whether this step has a question that is not solved yet."""
        question = self.question
        return question is not None and self._right_option(question) not in self.tried

    @property
    def blocks(self) -> list[Block]:
        """What follows a question stays hidden until the learner has made a prediction."""
        blocks, question = self.lesson.blocks(self.step), self.question
        if question is None or (self.tried and not (question.is_numeric and self.is_waiting)):
            return blocks
        return blocks[: blocks.index(question) + 1]

    def go_to(self, position: int) -> None:
        self.position = min(max(position, 0), len(self.lesson.steps) - 1)
        self.explained = next(reversed(self.tried), None)
        self.pointer = max(self.explained or 0, 0)
        self.submitted = self._record.last_typed(self.lesson.id, self.step.id)
        self.typed = "" if self.is_waiting else self.submitted
        if self._keeps_place:
            self._record.visit(self.lesson.id, self.step.id)
            if self.is_last:
                self._record.finish(self.lesson.id)

    def choose(self, option: int) -> None:
        """Once the question is solved, the other options can be read without being recorded."""
        question = self.question
        if question is None or question.is_numeric or option not in range(len(question.options)):
            return
        if self.is_waiting and option not in self.tried:
            correct = question.options[option].correct
            self._record.respond(self.lesson.id, self.step.id, option, correct)
        self.pointer = self.explained = option

    def submit(self) -> None:
        """Answer a numeric question. After a miss, an empty answer asks to be shown."""
        question = self.question
        if question is None or not (
            numeric.is_number(self.typed) or (self.tried and not self.typed)
        ):
            return
        right = self._right_option(question)
        options = sorted(range(len(question.options)), key=lambda n: n != right)
        meant = (n for n in options if numeric.means(self.typed, question.options[n].text))
        self.explained = next(meant, UNFORESEEN) if self.typed else right
        correct = self.explained == right and bool(self.typed)
        self._record.respond(self.lesson.id, self.step.id, self.explained, correct, self.typed)
        self.submitted, self.typed = self.typed, self.typed if correct else ""

    @staticmethod
    def _right_option(question: Question) -> int:
        return [option.correct for option in question.options].index(True)
