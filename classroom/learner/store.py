"""The SQLite file under a learner's record."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from classroom.learner.home import record_path
from classroom.learner.schema import NewerRecordError, is_whole, migrate, version_of
from coursekit.text import reason

_BUSY_SECONDS = 2
# SQLite's complaint about a damaged schema quotes it, and Python may be unable to decode that.
_FAILURES = (OSError, sqlite3.Error, UnicodeDecodeError, NewerRecordError)

Statement = tuple[str, Sequence[Any]]


class _DamagedError(sqlite3.DatabaseError):
    """Damage that SQLite reports as a row, not as an error."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


class Store:
    """A storage failure never stops the course.

    Reads come from a copy in memory. A write that the disk refuses is reported to
    `on_trouble`, and is tried again with the next one.
    """

    def __init__(self, home: Path, *, is_owner: bool = True) -> None:
        """Somebody else's record is only looked at, even when it is damaged."""
        self._is_owner = is_owner
        self.path = record_path(home)
        self.trouble: str | None = None
        """Why the disk last failed, until a write succeeds."""
        self.on_trouble: Callable[[str], None] = lambda cause: None
        self.on_write: Callable[[bool], None] = lambda is_saved: None
        self.set_aside: Path | None = None
        """Where a damaged record was moved to."""
        self._is_newer = False
        self._unsaved: list[Statement] = []
        self._memory = _in_memory()
        migrate(self._memory)
        self.refresh()
        if self._is_newer:
            self.close()
            raise NewerRecordError(self.trouble)

    def refresh(self) -> None:
        """Take in what another copy of the app, or `clasifica check`, has written."""
        if not self._flush():
            return
        try:
            if self.path.exists():
                self._load()
        except _FAILURES as error:
            self._report(error)

    def close(self) -> None:
        self._flush()
        self._memory.close()

    def query(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        return self._memory.execute(sql, parameters)

    def write(self, *statements: Statement) -> None:
        for statement in statements:
            self._memory.execute(*statement)
        self._unsaved += statements
        self._flush()

    def _load(self) -> None:
        # Only an empty database in memory can take on a file's page size.
        with closing(self._connect()) as disk, ExitStack() as to_close:
            copy = to_close.enter_context(closing(_in_memory()))
            # Within a read transaction, backup() cannot wait for a lock without end.
            disk.execute("BEGIN")
            version_of(disk)
            disk.backup(copy)
            disk.execute("COMMIT")
            # backup() copies a damaged page like any other, and a later query would raise.
            if copy.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise _DamagedError("database disk image is malformed")
            if not is_whole(copy):
                raise _DamagedError("a table or a column is missing")
            migrate(copy)
            to_close.pop_all()
        self._memory.close()
        self._memory = copy

    def _flush(self) -> bool:
        if not self._unsaved:
            return True
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(self._connect()) as disk:
                disk.execute("BEGIN IMMEDIATE")
                migrate(disk)
                for statement in self._unsaved:
                    disk.execute(*statement)
                disk.execute("COMMIT")
        except _FAILURES as error:
            self._report(error)
            self.on_write(False)
            return False
        self._unsaved.clear()
        self.trouble = None
        self.on_write(True)
        return True

    def _report(self, error: Exception) -> None:
        if isinstance(error, UnicodeDecodeError):
            error = _DamagedError("malformed database schema")
        self.trouble = reason(error)
        self._is_newer = isinstance(error, NewerRecordError)
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The higher bits only add detail.
        if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT) and self._is_owner:
            self._set_aside()
        self.on_trouble(self.trouble)

    def _set_aside(self) -> None:
        """A damaged file would refuse every write from now on. Keep it, and begin another."""
        aside = self.path.with_name(f"progress-damaged-{time.strftime('%Y%m%d-%H%M%S')}.db")
        with suppress(OSError):
            self.set_aside = self.path.rename(aside)

    def _connect(self) -> sqlite3.Connection:
        # The default rollback journal, since WAL does not work on NFS home folders.
        return sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)


def _in_memory() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    # No check of SQLite's finds a damaged text, which would otherwise stop every query of it.
    database.text_factory = partial(str, errors="replace")
    return database
