"""A vote as a learner answers it: a question that gives no feedback."""

from collections.abc import Callable

from classroom.learner.answering import Answering
from classroom.workshop.votes import Vote
from coursekit.authoring import numeric
from coursekit.authoring.markup import Block
from coursekit.course.contents import find_step


class Ballot(Answering):
    def __init__(self, vote: Vote, cast: Callable[[int | str], None]) -> None:
        self.vote, self._cast, self._blocks = vote, cast, vote.blocks
        if vote.address:  # A typed poll has no lesson, and no picture to look up in one.
            self.lesson = find_step(vote.address)[0].lesson

    def read_again(self) -> None:
        """In the present language."""
        self._blocks = self.vote.blocks

    @property
    def all_blocks(self) -> list[Block]:
        return self._blocks

    @property
    def tried(self) -> list[int]:
        return []

    @property
    def shuffle_seed(self) -> str:
        return self.vote.address

    @property
    def order(self) -> list[int]:
        return self.vote.order

    @property
    def is_waiting(self) -> bool:
        return True

    def choose(self, option: int) -> None:
        if self.is_choosing:
            self._note(option, False)

    def submit(self) -> None:
        if numeric.is_number(self.typed):
            self._cast(self.typed)

    def _note(self, option: int, correct: bool, typed: str | None = None) -> None:
        self._cast(option)
