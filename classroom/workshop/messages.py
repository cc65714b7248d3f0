"""The instructor's last private message to a learner. It is kept in that learner's folder."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from classroom.learner.files import locked
from classroom.workshop.notices import time_after
from classroom.workshop.room import read_fields, write_json


@dataclass(frozen=True)
class Message:
    text: str = ""
    sent_at: float = 0

    @classmethod
    def of(cls, home: Path) -> Self:
        return read_fields(home / "message.json", cls())


def send_message(home: Path, text: str) -> None:
    with locked(home):
        message = Message(text, time_after(Message.of(home).sent_at))
        write_json(home / "message.json", asdict(message))
