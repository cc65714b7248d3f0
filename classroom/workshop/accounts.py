"""Names and their hashed passwords."""

import hashlib
import hmac
import secrets
import unicodedata
from pathlib import Path

from classroom.learner.files import locked
from classroom.workshop.room import new_code, read_json, write_json
from coursekit.i18n import _
from coursekit.text import printable

_SCRYPT_COST = {"n": 1 << 14, "r": 8, "p": 1}


class Account:
    def __init__(self, home: Path) -> None:
        self.home = home
        self._path = home / "account.json"

    @property
    def exists(self) -> bool:
        return self._path.exists()

    @property
    def name(self) -> str:
        """As it was first typed, or as the instructor has changed it."""
        return str(read_json(self._path).get("name", self.home.name))

    @property
    def has_temporary_password(self) -> bool:
        return bool(read_json(self._path).get("temporary"))

    def create(self, name: str, password: str) -> bool:
        """False if somebody else took the name first."""
        with locked(self.home):
            if self.exists:
                return False
            self._write(name, password, temporary=False)
        return True

    def set_password(self, password: str, *, temporary: bool = False) -> None:
        with locked(self.home):
            self._write(self.name, password, temporary=temporary)

    def set_name(self, name: str) -> None:
        with locked(self.home):
            write_json(self._path, read_json(self._path) | {"name": name})

    def reset_password(self) -> str:
        """A password for one use. Merely clearing it would let anyone claim the name."""
        password = new_code()
        self.set_password(password, temporary=True)
        return password

    def accepts(self, password: str) -> bool:
        stored = read_json(self._path)
        try:
            attempt = _hash(password, stored["salt"], stored["scrypt"])
            return hmac.compare_digest(attempt, stored["hash"])
        except (KeyError, ValueError, TypeError):  # A damaged account can still be reset.
            return False

    def _write(self, name: str, password: str, *, temporary: bool) -> None:
        salt = secrets.token_hex(16)
        hashed = {"scrypt": _SCRYPT_COST, "salt": salt, "hash": _hash(password, salt, _SCRYPT_COST)}
        write_json(self._path, {"name": name, "temporary": temporary, **hashed})


def _hash(password: str, salt: str, cost: dict[str, int]) -> str:
    return hashlib.scrypt(comparable_password(password), salt=bytes.fromhex(salt), **cost).hex()


def comparable_password(typed: str) -> bytes:
    """Keyboards differ in how they send an accented letter."""
    return unicodedata.normalize("NFKC", typed).encode()


def reset_password(account: Account) -> str:
    """Reset it, and return what to tell the instructor."""
    notice = _("{name} can join once with the password {password} and then chooses a new one.")
    return notice.format(name=printable(account.name), password=account.reset_password())
