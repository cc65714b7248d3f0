"""A page with at most one question on it, as a learner answers it: in a lesson or in practice."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from coursekit.authoring import numeric
from coursekit.authoring.markup import Block, Question, question_in
from coursekit.course.contents import Lesson

UNFORESEEN = -1
"""In place of an option: a typed number that the question does not explain."""


class NearMiss(Enum):
    """What keeps a number from being right, when it is handed back unjudged."""

    DIGITS = auto()
    PERCENT_SIGN = auto()


def option_meant(question: Question, typed: str, is_rough: bool = False) -> int:
    """Of a numeric question: the answer, a known slip, or UNFORESEEN."""
    options = sorted(enumerate(question.options), key=lambda pair: not pair[1].correct)
    meant = (n for n, option in options if numeric.means(typed, option.text, is_rough))
    return next(meant, UNFORESEEN)


class Answering(ABC):
    lesson: Lesson
    explained: int | None = None
    """The option whose explanation shows."""
    chosen: int | None = None
    """The option that is picked in a quiz, and is not judged yet."""
    pointer = 0
    """A place on the screen. All else counts options as they are written, as the record does."""
    typed = ""
    submitted = ""
    setting: float | None = None
    """Of the picture's control, once it has been moved."""

    @property
    @abstractmethod
    def all_blocks(self) -> list[Block]: ...

    @property
    @abstractmethod
    def tried(self) -> list[int]:
        """The options chosen so far, oldest first."""

    @property
    @abstractmethod
    def shuffle_seed(self) -> str: ...

    @abstractmethod
    def _note(self, option: int, correct: bool, typed: str | None = None) -> None:
        """Add an answer to those tried."""

    @property
    def is_rough(self) -> bool:
        """Whether a number is reached through rounded steps, and so may be a little off."""
        return False

    @property
    def near_miss(self) -> NearMiss | None:
        """Of the number in the field, if it was handed back."""
        return None

    @property
    def question(self) -> Question | None:
        return question_in(self.all_blocks)

    @property
    def order(self) -> list[int]:
        """The options as they are shown, from the top."""
        return self.question.order(self.shuffle_seed) if self.question else []

    @property
    def is_waiting(self) -> bool:
        """Whether there is a question that is not solved yet."""
        question = self.question
        return question is not None and self._right_option(question) not in self.tried

    @property
    def is_choosing(self) -> bool:
        """Whether the question that waits has options to choose from."""
        question = self.question
        return question is not None and not question.is_numeric and self.is_waiting

    @property
    def blocks(self) -> list[Block]:
        """What follows a question stays hidden until the learner has made a prediction."""
        blocks, question = self.all_blocks, self.question
        if question is None or (self.tried and not (question.is_numeric and self.is_waiting)):
            return blocks
        return blocks[: blocks.index(question) + 1]

    def choose(self, option: int) -> None:
        """Once the question is solved, the other options can be read without being recorded."""
        question = self.question
        if question is None or question.is_numeric or option not in range(len(question.options)):
            return
        if self.is_waiting and option not in self.tried:
            correct = question.options[option].correct
            self._note(option, correct)
        self.pointer, self.explained = self.order.index(option), option

    def submit(self) -> None:
        """Answer a numeric question. After a miss, an empty answer asks to be shown."""
        question = self.question
        if question is None or not (
            numeric.is_number(self.typed) or (self.tried and not self.typed)
        ):
            return
        right = self._right_option(question)
        self.explained = option_meant(question, self.typed, self.is_rough) if self.typed else right
        correct = self.explained == right and bool(self.typed)
        self._note(self.explained, correct, self.typed)
        self.submitted, self.typed = self.typed, self.typed if correct else ""

    @staticmethod
    def _right_option(question: Question) -> int:
        return [option.correct for option in question.options].index(True)
