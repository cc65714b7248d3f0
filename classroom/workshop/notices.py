"""What the instructor has told the room. The board writes it, and every seat reads it."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from classroom.learner.files import locked
from classroom.workshop.room import Room, read_fields, write_json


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


def announce(room: Room, text: str) -> None:
    _change(room, lambda old: replace(old, announcement=text, announced_at=time.time()))


def invite(room: Room, address: str) -> None:
    _change(room, lambda old: replace(old, invitation=address, invited_at=time.time()))


def hold_solutions(room: Room, held: bool) -> None:
    _change(room, lambda old: replace(old, solutions_held=held))


def lower_hand(room: Room, key: str) -> None:
    lowered = {key: time.time()}
    _change(room, lambda old: replace(old, hands_lowered_at=old.hands_lowered_at | lowered))


def _change(room: Room, change: Callable[[Notices], Notices]) -> None:
    with locked(room.folder):  # There may be two boards.
        write_json(room.folder / "notices.json", asdict(change(Notices.of(room))))
