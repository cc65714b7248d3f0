"""A question put to the whole room. The board writes the vote, and each seat its own ballots."""

import re
import secrets
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Self

from classroom.learner.answering import UNFORESEEN, option_meant
from classroom.learner.files import locked
from classroom.workshop.notices import has_lapsed
from classroom.workshop.room import Room, read_fields, read_json, write_json
from coursekit.authoring.markup import MOST_OPTIONS, Block, Option, Question, question_in
from coursekit.course.contents import find_step, has_step
from coursekit.text import printable


@dataclass(frozen=True)
class Vote:
    address: str = ""
    """The `lesson/step` of a question. It is empty for a poll that the instructor typed."""
    prompt: str = ""
    options: list[str] = field(default_factory=list)
    rounds: list[str] = field(default_factory=list)
    """An ID for each time that the room has been asked, oldest first."""
    opened_at: float = 0
    is_closed: bool = False

    @classmethod
    def of(cls, room: Room) -> Self:
        vote = read_fields(room.folder / "vote.json", cls())
        return cls() if has_lapsed(vote.opened_at) else vote

    @property
    def is_open(self) -> bool:
        return bool(self.rounds) and not self.is_closed and self.question is not None

    @property
    def subject(self) -> "Vote":
        """What is asked, with no rounds."""
        return Vote(self.address, self.prompt, self.options)

    @property
    def blocks(self) -> list[Block]:
        """What leads up to the question, and then the question. Empty if there is none."""
        if self.prompt and self.options:
            texts = self.options[:MOST_OPTIONS]
            options = tuple(Option(_literal(text), False, "") for text in texts)
            return [Question(_literal(self.prompt), options)]
        if "/" not in self.address or not has_step(self.address):  # The course may have changed.
            return []
        item, position = find_step(self.address)
        blocks = item.lesson.blocks(item.lesson.steps[position])
        question = question_in(blocks)
        return blocks[: blocks.index(question) + 1] if question else []

    @property
    def question(self) -> Question | None:
        return question_in(self.blocks)

    @property
    def order(self) -> list[int]:
        """The same on the projector, on each ballot and on paper. A poll stays as it was typed."""
        question = self.question
        if question is None:
            return []
        return question.order(self.address) if self.address else list(range(len(question.options)))


def open_round(room: Room, subject: Vote) -> None:
    """Ask the room. If this is what it was last asked, that is a second vote."""
    with locked(room.folder):
        last = Vote.of(room)
        rounds = [*(last.rounds if last.subject == subject else ()), secrets.token_hex(4)]
        _write(room, replace(subject, rounds=rounds, opened_at=time.time()))


def close_vote(room: Room) -> None:
    with locked(room.folder):
        if (vote := Vote.of(room)).is_open:
            _write(room, replace(vote, is_closed=True))


def ballots_of(home: Path) -> dict[str, object]:
    """By round: an option's position as it is written, or the number that was typed."""
    return read_json(home / "ballots.json")


def cast(home: Path, vote: Vote, answer: int | str) -> None:
    kept = {id: earlier for id, earlier in ballots_of(home).items() if id in vote.rounds}
    write_json(home / "ballots.json", kept | {vote.rounds[-1]: answer}, durably=False)


def count_rounds(vote: Vote, homes: Iterable[Path]) -> list[Counter[int]]:
    """For each round, how many chose each option."""
    question, counts = vote.question, {id: Counter[int]() for id in vote.rounds}
    for home in homes:
        for id, answer in ballots_of(home).items():
            if question and id in counts and (option := _option(question, answer)) is not None:
                counts[id][option] += 1
    return list(counts.values())


def _option(question: Question, answer: object) -> int | None:
    if question.is_numeric:
        return option_meant(question, answer) if isinstance(answer, str) else UNFORESEEN
    return answer if isinstance(answer, int) and 0 <= answer < len(question.options) else None


def _literal(typed: str) -> str:
    """Markdown that shows this text as it is."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", printable(typed))


def _write(room: Room, vote: Vote) -> None:
    write_json(room.folder / "vote.json", asdict(vote))
