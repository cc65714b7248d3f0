"""What the instructor has told the room. The board writes it, and every seat reads it."""

import time
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from classroom.files import locked
from classroom.workshop.room import Room, read_json, write_json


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
        return cls(**read_json(room.folder / "notices.json"))


def announce(room: Room, text: str) -> None:
    _change(room, announcement=text, announced_at=time.time())


def invite(room: Room, address: str) -> None:
    _change(room, invitation=address, invited_at=time.time())


def hold_solutions(room: Room, held: bool) -> None:
    _change(room, solutions_held=held)


def lower_hand(room: Room, key: str) -> None:
    _change(room, hands_lowered_at=Notices.of(room).hands_lowered_at | {key: time.time()})


def _change(room: Room, **changes: Any) -> None:
    with locked(room.folder):
        write_json(room.folder / "notices.json", asdict(replace(Notices.of(room), **changes)))
