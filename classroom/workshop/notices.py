"""What the instructor has told the room. The board writes it, and every seat reads it."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from classroom.learner.files import locked
from classroom.workshop import limits
from classroom.workshop.room import Room, read_fields, write_json

_TICK_SECONDS = 0.001


@dataclass(frozen=True)
class Notices:
    announcement: str = ""
    announced_at: float = 0
    invitation: str = ""
    """An item's ID, or `lesson/step`."""
    invited_at: float = 0
    solutions_held: bool = False
    hands_lowered_at: dict[str, float] = field(default_factory=dict)
    """By the name of the learner's folder."""

    @classmethod
    def of(cls, room: Room) -> Self:
        return read_fields(room.folder / "notices.json", cls())

    @property
    def standing_invitation(self) -> str:
        return "" if has_lapsed(self.invited_at) else self.invitation


def has_lapsed(sent_at: float) -> bool:
    """What was meant for one class is not put before the next."""
    return time.time() - sent_at > limits.NOTICE_SECONDS


def announce(room: Room, text: str) -> None:
    _change(room, lambda old: replace(old, announcement=text, announced_at=_next_time(old)))


def invite(room: Room, address: str) -> None:
    _change(room, lambda old: replace(old, invitation=address, invited_at=_next_time(old)))


def withdraw_invitation(room: Room) -> None:
    if Notices.of(room).invitation:
        _change(room, lambda old: replace(old, invitation=""))


def hold_solutions(room: Room, held: bool) -> None:
    _change(room, lambda old: replace(old, solutions_held=held))


def record_lowered_hand(room: Room, key: str, raised_at: float) -> None:
    lowered = {key: time_after(raised_at)}
    _change(room, lambda old: replace(old, hands_lowered_at=old.hands_lowered_at | lowered))


def time_after(earlier: float) -> float:
    """Now, or just after `earlier` if the clock has been set back. These times give the order."""
    return max(time.time(), earlier + _TICK_SECONDS)


def _next_time(notices: Notices) -> float:
    return time_after(max(notices.announced_at, notices.invited_at))


def _change(room: Room, change: Callable[[Notices], Notices]) -> None:
    with locked(room.folder):  # There may be two boards.
        write_json(room.folder / "notices.json", asdict(change(Notices.of(room))))
