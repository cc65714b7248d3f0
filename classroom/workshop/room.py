"""A room's folder: where everything is, and its small JSON files."""

import json
import os
import secrets
import shutil
import stat
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from classroom.learner.files import write_atomically
from classroom.learner.names import caseless, plain_name
from classroom.workshop import limits
from coursekit.i18n import _

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Fields = TypeVar("Fields", bound="DataclassInstance")

FORMAT = 1
# Nothing that is easily misread from a projector: no 0 or O, no 1, I or L.
_PLAIN_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_LONGEST_FILE_NAME = 255
_LEAST_FREE_BYTES = 1 << 20
_LARGEST_NUMBER = 1e11  # As a time, the year 5138.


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
        old_code = room.code if room._settings_path.exists() else None
        os.umask(0o077)  # All that the server and its seats write is closed to other users.
        for made in (room.folder, room.learners, room.data):
            made.mkdir(parents=True, exist_ok=True)
            _close_to_others(made)
        try:
            hold(server_lock_path(room), wait=False)
        except (PermissionError, BlockingIOError) as error:
            raise RoomError(_("{folder} is already being served.").format(folder=folder)) from error
        if code or not old_code:  # Otherwise nothing is written, so a full disk is no obstacle.
            write_json(room._settings_path, {"format": FORMAT, "code": code or new_code()})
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
        """The instructor's data files, for the lesson on your own data."""
        return self.folder / "data"

    @property
    def disk_is_full(self) -> bool:
        try:
            return shutil.disk_usage(self.folder).free < _LEAST_FREE_BYTES
        except OSError:  # The folder has gone.
            return False

    def home_of(self, name: str) -> Path:
        """One folder for a name, in any letter case and with or without its accents.

        A room may hold both josé and jose from before that was so. Each keeps its own.
        """
        key = caseless(name)
        if not (_is_a_name(name) and _is_a_name(key) and len(key.encode()) <= _LONGEST_FILE_NAME):
            problem = _(
                "A name has up to {count} letters and digits. Dots, hyphens and underscores can "
                "join its parts, as in ana.lopez."
            )
            raise RoomError(problem.format(count=limits.NAME_CHARACTERS))
        if (self.learners / key).exists():
            return self.learners / key
        plain = plain_name(name)
        namesakes = (home for home in self.learners.glob("*") if plain_name(home.name) == plain)
        return min(namesakes, default=self.learners / plain)

    def homes(self) -> list[Path]:
        return sorted(path.parent for path in self.learners.glob("*/account.json"))

    @property
    def _settings_path(self) -> Path:
        return self.folder / "room.json"

    def _settings(self) -> dict[str, Any]:
        settings = read_json(self._settings_path)
        version, code = settings.get("format"), settings.get("code")
        if isinstance(version, int) and version > FORMAT:
            problem = _("{folder} was made by a newer Clasifica. Upgrade to open it.")
            raise RoomError(problem.format(folder=self.folder))
        # An empty code would admit anyone who pressed Enter.
        if version != FORMAT or not isinstance(code, str | int) or not comparable_code(str(code)):
            problem = _("{path} is damaged. Delete it and serve again: only the room code is lost.")
            raise RoomError(problem.format(path=self._settings_path))
        return settings


def is_room(folder: Path) -> bool:
    return Room(folder)._settings_path.exists() and Room(folder).learners.is_dir()


def _close_to_others(folder: Path) -> None:
    """A folder that was there already can have any mode, and any owner."""
    found = folder.stat()
    if found.st_mode & stat.S_ISVTX or folder == folder.parent:  # Such as /tmp.
        problem = _("{folder} is shared with other users. Name a new folder inside it.")
        raise RoomError(problem.format(folder=folder))
    try:
        if found.st_uid != os.geteuid():
            # Root, in a container. Without its privileges, it gets in through the group.
            os.chown(folder, -1, os.getegid())
            folder.chmod(0o770)
        elif found.st_mode & 0o077:
            folder.chmod(0o700)
    except PermissionError as error:
        problem = _("{folder} cannot be closed to other users. Serve a folder of your own.")
        raise RoomError(problem.format(folder=folder)) from error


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


def read_fields(path: Path, blank: Fields) -> Fields:
    """What the file lacks or has wrong stays blank, so a slip in it cannot stop every seat."""
    stored, defaults = read_json(path), vars(blank)
    fitting = (
        name for name in stored if name in defaults and _is_like(stored[name], defaults[name])
    )
    return replace(blank, **{name: stored[name] for name in fitting}) if stored else blank


def _is_like(value: object, default: object) -> bool:
    if isinstance(default, bool | str):
        return type(value) is type(default)
    if isinstance(default, list):
        return isinstance(value, list) and all(_is_like(text, "") for text in value)
    if isinstance(default, dict):
        return isinstance(value, dict) and all(_is_like(time, 0) for time in value.values())
    return isinstance(value, int | float) and 0 <= value < _LARGEST_NUMBER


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
