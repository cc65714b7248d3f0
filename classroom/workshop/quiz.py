"""A timed quiz that the instructor sets, and each learner's paper for it.

A paper is kept in the learner's folder but outside their record, so no import can change it.
"""

import math
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Self

from classroom.learner.files import locked
from classroom.workshop.room import Room, read_fields, write_json


@dataclass(frozen=True)
class Quiz:
    number: int = 0
    """From 1, in the order in which they were set. 0 is no quiz."""
    drills: list[str] = field(default_factory=list)
    opened_at: float = 0
    closes_at: float = 0

    @classmethod
    def all_of(cls, room: Room) -> list[Self]:
        return [cls._read(room, number) for number in _numbers(room)]

    @classmethod
    def latest(cls, room: Room) -> Self:
        return cls._read(room, max(_numbers(room), default=0))

    @classmethod
    def _read(cls, room: Room, number: int) -> Self:
        return replace(read_fields(_path(room, number), cls()), number=number)

    @property
    def seconds_left(self) -> int:
        return max(math.ceil(self.closes_at - time.time()), 0)

    @property
    def is_open(self) -> bool:
        return self.seconds_left > 0


def set_quiz(room: Room, drills: list[str], minutes: int) -> None:
    with locked(room.folder):  # There may be two boards.
        latest, now = Quiz.latest(room), time.time()
        if not latest.is_open:
            _write(room, Quiz(latest.number + 1, drills, now, now + 60 * minutes))


def close_quiz(room: Room) -> None:
    with locked(room.folder):
        if (quiz := Quiz.latest(room)).is_open:
            _write(room, replace(quiz, closes_at=time.time()))


def extend_quiz(room: Room, minutes: int) -> None:
    """Only while it is open: after that, learners have seen the answers."""
    with locked(room.folder):
        if (quiz := Quiz.latest(room)).is_open:
            _write(room, replace(quiz, closes_at=quiz.closes_at + 60 * minutes))


def _path(room: Room, number: int) -> Path:
    return room.folder / "quizzes" / f"{number}.json"


def _numbers(room: Room) -> list[int]:
    stems = (path.stem for path in _path(room, 0).parent.glob("*.json"))
    return sorted(int(stem) for stem in stems if stem.isdecimal())


def _write(room: Room, quiz: Quiz) -> None:
    _path(room, quiz.number).parent.mkdir(exist_ok=True)
    write_json(_path(room, quiz.number), asdict(quiz))


@dataclass(frozen=True)
class Paper:
    seed: int = 0
    """Of this learner's numbers."""
    answers: list[str] = field(default_factory=list)
    """For each drill: what was typed, an option's number, or nothing. Empty until it is opened."""
    points: dict[str, int] = field(default_factory=dict)
    """For each drill that is answered, 1 or 0. Kept, since a later release may change a drill."""
    has_seen_results: bool = False

    @classmethod
    def of(cls, home: Path, quiz: Quiz) -> Self:
        paper = read_fields(_paper_path(home, quiz), cls())
        return paper if len(paper.answers) == len(quiz.drills) else cls()

    def save(self, home: Path, quiz: Quiz) -> None:
        # It is saved at each key, which must not wait for the disk.
        write_json(_paper_path(home, quiz), asdict(self), durably=False)

    @property
    def is_begun(self) -> bool:
        return bool(self.answers)

    @property
    def score(self) -> int:
        return sum(self.points.values())


def merge_papers(room: Room, source: Path, target: Path) -> None:
    """Of two papers for one quiz, the one with more answers counts."""
    for quiz in Quiz.all_of(room):
        theirs, ours = Paper.of(source, quiz), Paper.of(target, quiz)
        if (theirs.is_begun, len(theirs.points)) > (ours.is_begun, len(ours.points)):
            theirs.save(target, quiz)


def _paper_path(home: Path, quiz: Quiz) -> Path:
    return home / f"quiz-{quiz.number}.json"
