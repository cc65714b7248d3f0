"""A learner's tie to the room: what they show the board, and what they have yet to read."""

import contextlib
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

from classroom.learner.files import write_atomically
from classroom.learner.learner import Learner
from classroom.workshop.messages import Message
from classroom.workshop.notices import Notices, has_lapsed, record_lowered_hand, time_after
from classroom.workshop.quiz import Paper, Quiz
from classroom.workshop.room import Room, read_fields, write_json
from classroom.workshop.votes import Vote, ballots_of, cast
from coursekit.course.contents import Item

PRACTICE = "practice"


def lock_path(home: Path) -> Path:
    """Held by the seat's process, which is how the board knows who is here."""
    return home / "seat.lock"


def feedback_path(home: Path, exercise_id: str) -> Path:
    return home / "feedback" / f"{exercise_id}.txt"


@dataclass(frozen=True)
class Presence:
    place: str = ""
    """An item's ID, `lesson/step`, PRACTICE, or nothing for the course map."""
    since: float = 0
    hand_raised_at: float = 0
    hand_raised_at_uptime: float = 0
    """The same moment by the machine's steady clock, which nobody can set."""
    read_until: float = 0
    """The time of the last announcement or invitation that the learner has put away."""
    message_read_at: float = 0
    """Likewise, of the last private message."""

    @classmethod
    def of(cls, home: Path) -> Self:
        return read_fields(home / "seat.json", cls())

    def has_hand_up(self, home: Path, notices: Notices) -> bool:
        return self.hand_raised_at > notices.hands_lowered_at.get(home.name, 0)

    @property
    def hand_up_seconds(self) -> float:
        if 0 < self.hand_raised_at_uptime <= time.monotonic():
            return time.monotonic() - self.hand_raised_at_uptime
        return max(time.time() - self.hand_raised_at, 0)  # The machine has been restarted.


def lower_hand(room: Room, home: Path) -> None:
    """As the instructor."""
    record_lowered_hand(room, home.name, Presence.of(home).hand_raised_at)


class Participant:
    def __init__(self, room: Room, learner: Learner, export_command: str) -> None:
        self.room, self.learner, self.export_command = room, learner, export_command
        self.notices, self.message, self.vote = self._news()
        self.quiz = Quiz.latest(room)
        self._state = Presence.of(learner.home)
        self._change(since=time.time())

    @property
    def has_hand_up(self) -> bool:
        return self._state.has_hand_up(self.learner.home, self.notices)

    @property
    def new_announcement(self) -> str:
        sent_at = self.notices.announced_at
        is_new = sent_at > self._state.read_until and not has_lapsed(sent_at)
        return self.notices.announcement if is_new else ""

    @property
    def new_invitation(self) -> str:
        is_new = self.notices.invited_at > self._state.read_until
        return self.notices.standing_invitation if is_new else ""

    @property
    def new_message(self) -> str:
        return self.message.text if self.message.sent_at > self._state.message_read_at else ""

    @property
    def is_asked_to_vote(self) -> bool:
        return self.vote.is_open and self.vote.rounds[-1] not in ballots_of(self.learner.home)

    @property
    def paper(self) -> Paper:
        """For the latest quiz."""
        return Paper.of(self.learner.home, self.quiz) if self.quiz.number else Paper()

    def cast_vote(self, vote: Vote, answer: int | str) -> bool:
        """False if that round has ended. Raises OSError."""
        if Vote.of(self.room) != vote:
            return False
        cast(self.learner.home, vote, answer)
        return True

    def keep_in_touch(self, aside: Item | None = None, *, is_practising: bool = False) -> bool:
        """Say where the learner is, and return whether the instructor has said anything new.

        `aside` is an open part of a primer, which the record does not keep as their place.
        """
        place = item.id if (item := aside or self.learner.place) else ""
        if is_practising:
            place = PRACTICE
        elif step := self.learner.record.step(place):
            place += f"/{step}"
        if place != self._state.place:
            self._change(place=place, since=time.time())
        before = (self.notices, self.message, self.vote)
        self.notices, self.message, self.vote = news = self._news()
        self.quiz = Quiz.latest(self.room)
        return news != before

    def toggle_hand(self) -> None:
        if self.has_hand_up:
            self._change(hand_raised_at=0)
            return
        lowered_at = Notices.of(self.room).hands_lowered_at.get(self.learner.home.name, 0)
        self._change(hand_raised_at=time_after(lowered_at), hand_raised_at_uptime=time.monotonic())

    def put_notices_away(self) -> None:
        newest = max(self.notices.announced_at, self.notices.invited_at)
        self._change(read_until=newest, message_read_at=self.message.sent_at)

    def share_feedback(self, exercise_id: str, text: str) -> None:
        path = feedback_path(self.learner.home, exercise_id)
        with contextlib.suppress(OSError):
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, text.encode(errors="replace"), durably=False)

    def _news(self) -> tuple[Notices, Message, Vote]:
        return Notices.of(self.room), Message.of(self.learner.home), Vote.of(self.room)

    def _change(self, **changes: Any) -> None:
        self._state = replace(self._state, **changes)
        with contextlib.suppress(OSError):  # The record's own warning covers a full disk.
            write_json(self.learner.home / "seat.json", asdict(self._state), durably=False)
