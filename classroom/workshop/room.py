"""A room's folder: where everything is, and its small JSON files."""

import json
import os
import secrets
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from classroom.files import write_atomically
from classroom.workshop import limits
from exercises.i18n import translator

_ = translator(__file__)

FORMAT = 1
# Nothing that is easily misread from a projector: no 0 or O, no 1, I or L.
_PLAIN_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_LONGEST_FILE_NAME = 255


class RoomError(Exception):
    """Said to the person as it stands."""


@dataclass(frozen=True)
class Room:
    folder: Path

    @classmethod
    def claim(cls, folder: Path, code: str | None = None) -> Self:
        """Become a room's only server, making it if need be. A code given replaces the old one."""
        room = cls(folder.expanduser().resolve())
        if code is not None and not comparable_code(code):
            raise RoomError(_("a room code needs at least one letter or digit."))
        settings = room._settings() if room._settings_path.exists() else {"code": new_code()}
        os.umask(0o077)  # All that the server and its seats write is closed to other users.
        for made in (room.folder, room.learners, room.data):
            made.mkdir(parents=True, exist_ok=True)
        try:
            hold(server_lock_path(room), wait=False)
        except (PermissionError, BlockingIOError) as error:
            raise RoomError(_("{folder} is already being served.").format(folder=folder)) from error
        write_json(room._settings_path, {"format": FORMAT, "code": code or settings["code"]})
        return room

    @classmethod
    def open(cls, folder: Path) -> Self:
        room = cls(folder.expanduser().resolve())
        if not room._settings_path.exists():
            problem = _("{folder} is not a room. `clasifica serve` makes one.")
            raise RoomError(problem.format(folder=folder))
        room._settings()
        return room

    @property
    def code(self) -> str:
        return str(self._settings()["code"])

    @property
    def learners(self) -> Path:
        return self.folder / "learners"

    @property
    def data(self) -> Path:
        """The instructor's files for the capstone."""
        return self.folder / "data"

    def home_of(self, name: str) -> Path:
        """One folder for every way of capitalising a name."""
        key = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
        if not (_is_a_name(name) and _is_a_name(key) and len(key.encode()) <= _LONGEST_FILE_NAME):
            problem = _(
                "A name has up to {count} letters and digits. Dots, hyphens and underscores can "
                "join its parts, as in ana.lopez."
            )
            raise RoomError(problem.format(count=limits.NAME_CHARACTERS))
        return self.learners / key

    def homes(self) -> list[Path]:
        return sorted(path.parent for path in self.learners.glob("*/account.json"))

    @property
    def _settings_path(self) -> Path:
        return self.folder / "room.json"

    def _settings(self) -> dict[str, Any]:
        settings = read_json(self._settings_path)
        if not (isinstance(settings.get("format"), int) and "code" in settings):
            raise RoomError(_("{path} is damaged.").format(path=self._settings_path))
        if settings["format"] > FORMAT:
            problem = _("{folder} was made by a newer Clasifica. Upgrade to open it.")
            raise RoomError(problem.format(folder=self.folder))
        return settings


def _is_a_name(text: str) -> bool:
    return (
        text[:1].isalnum()
        and len(text) <= limits.NAME_CHARACTERS
        and all(c in "._-" or unicodedata.category(c)[0] in "LMN" for c in text)
    )


def new_code() -> str:
    characters = "".join(secrets.choice(_PLAIN_CHARACTERS) for _position in range(8))
    return f"{characters[:4]}-{characters[4:]}"


def comparable_code(typed: str) -> bytes:
    """A code is copied from a wall, so its case, spaces and hyphens do not count."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).casefold())).encode()


def read_json(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or unreadable."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def write_json(path: Path, content: dict[str, Any], *, durably: bool = True) -> None:
    write_atomically(path, json.dumps(content, indent=1).encode(), durably=durably)


def server_lock_path(room: Room) -> Path:
    return room.folder / "server.lock"


def hold(path: Path, *, wait: bool) -> int:
    """Lock a file until this process ends, however it ends. Raises OSError if it is taken."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    os.lockf(descriptor, os.F_LOCK if wait else os.F_TLOCK, 0)
    return descriptor


def is_held(path: Path) -> bool:
    """Never ask from the process that holds it: closing the file here would let it go."""
    try:
        with path.open("r+") as file:
            os.lockf(file.fileno(), os.F_TEST, 0)
    except FileNotFoundError:
        return False
    except (PermissionError, BlockingIOError):
        return True
    return False
