"""The language in which a room was last served."""

import contextlib

from classroom.workshop.room import Room, read_json, write_json
from coursekit.i18n import LANGUAGES


def room_language(room: Room) -> str | None:
    code = str(read_json(room.folder / "language.json").get("language"))
    return code if code in LANGUAGES else None


def remember_language(room: Room, code: str) -> None:
    if code != room_language(room):
        with contextlib.suppress(OSError):  # A room opens even on a full disk.
            write_json(room.folder / "language.json", {"language": code})
