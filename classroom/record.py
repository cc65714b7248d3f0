"""A learner's progress and attempts, in SQLite."""

import json
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from classroom.home import reason, record_path

# Each entry upgrades the version before it. A released entry never changes.
MIGRATIONS = (
    (
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE progress (
            item TEXT PRIMARY KEY,
            step TEXT,
            hints INTEGER NOT NULL DEFAULT 0,
            asked_for_solution INTEGER NOT NULL DEFAULT 0,
            done INTEGER NOT NULL DEFAULT 0
        )""",
        """CREATE TABLE responses (
            lesson TEXT NOT NULL,
            step TEXT NOT NULL,
            option INTEGER NOT NULL,
            correct INTEGER NOT NULL,
            typed TEXT,
            at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
        )""",
        """CREATE TABLE challenges (
            lab TEXT NOT NULL,
            challenge TEXT NOT NULL,
            PRIMARY KEY (lab, challenge)
        )""",
        """CREATE TABLE attempts (
            exercise TEXT NOT NULL,
            status TEXT NOT NULL,
            mistakes TEXT NOT NULL,
            at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
        )""",
    ),
    (
        """CREATE TABLE reviews (
            card TEXT NOT NULL,
            seed INTEGER NOT NULL,
            mode TEXT NOT NULL,
            correct INTEGER NOT NULL,
            at TEXT NOT NULL
        )""",
    ),
)
_BUSY_SECONDS = 2
_SECONDS = "CAST(strftime('%s', at) AS INTEGER)"

Statement = tuple[str, Sequence[Any]]


class NewerRecordError(Exception):
    """The record was written by a later release, which this one must not disturb."""


class Record:
    """A storage failure never stops the course.

    Reads come from a copy in memory. A write that the disk refuses is reported to
    `on_trouble`, and is tried again with the next one.
    """

    def __init__(self, home: Path) -> None:
        self.path = record_path(home)
        self.trouble: str | None = None
        """Why the disk last failed, until a write succeeds."""
        self.on_trouble: Callable[[str], None] = lambda cause: None
        self.set_aside: Path | None = None
        """Where a damaged record was moved to."""
        self._is_newer = False
        self._unsaved: list[Statement] = []
        self._memory = sqlite3.connect(":memory:", isolation_level=None)
        _migrate(self._memory)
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
                with closing(self._connect()) as disk:
                    # Within a read transaction, backup() cannot wait for a lock without end.
                    disk.execute("BEGIN")
                    _version(disk)
                    disk.backup(self._memory)
                _migrate(self._memory)
        except (OSError, sqlite3.Error, NewerRecordError) as error:
            self._report(error)

    def close(self) -> None:
        self._flush()
        self._memory.close()

    def setting(self, key: str) -> str | None:
        return next(iter(self._column("SELECT value FROM settings WHERE key = ?", key)), None)

    def set_setting(self, key: str, value: str) -> None:
        self._write(("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value)))

    def done(self) -> set[str]:
        return set(self._column("SELECT item FROM progress WHERE done"))

    def started(self) -> set[str]:
        return set(self._column("SELECT item FROM progress"))

    def visit(self, item: str, step: str | None = None) -> None:
        self._write(
            ("INSERT OR REPLACE INTO settings VALUES ('place', ?)", (item,)),
            ("INSERT OR REPLACE INTO settings VALUES ('last_item', ?)", (item,)),
            _progress(item, "step", step),
        )

    def step(self, lesson: str) -> str | None:
        return next(iter(self._column("SELECT step FROM progress WHERE item = ?", lesson)), None)

    def finish(self, item: str) -> None:
        self._write(_progress(item, "done", True))

    def hints_seen(self, exercise: str) -> int:
        return int(sum(self._column("SELECT hints FROM progress WHERE item = ?", exercise)))

    def set_hints_seen(self, exercise: str, count: int) -> None:
        self._write(_progress(exercise, "hints", count))

    def responses(self, lesson: str, step: str) -> list[int]:
        """The options chosen so far, oldest first."""
        query = "SELECT option FROM responses WHERE lesson = ? AND step = ? ORDER BY rowid"
        return self._column(query, lesson, step)

    def solved_questions(self, lesson: str) -> set[str]:
        return set(self._column("SELECT step FROM responses WHERE lesson = ? AND correct", lesson))

    def respond(
        self, lesson: str, step: str, option: int, correct: bool, typed: str | None = None
    ) -> None:
        query = "INSERT INTO responses (lesson, step, option, correct, typed) VALUES (?,?,?,?,?)"
        self._write((query, (lesson, step, option, correct, typed)))

    def last_typed(self, lesson: str, step: str) -> str:
        query = "SELECT typed FROM responses WHERE lesson = ? AND step = ? ORDER BY rowid DESC"
        return next(iter(self._column(query, lesson, step)), None) or ""

    def asked_for_solution(self, exercise: str) -> bool:
        return any(self._column("SELECT asked_for_solution FROM progress WHERE item = ?", exercise))

    def ask_for_solution(self, exercise: str) -> None:
        self._write(_progress(exercise, "asked_for_solution", True))

    def challenges_met(self, lab: str) -> set[str]:
        return set(self._column("SELECT challenge FROM challenges WHERE lab = ?", lab))

    def meet_challenge(self, lab: str, challenge: str) -> None:
        self._write(("INSERT OR IGNORE INTO challenges VALUES (?, ?)", (lab, challenge)))

    def add_attempt(self, exercise: str, status: str, mistakes: Sequence[str]) -> None:
        query = "INSERT INTO attempts (exercise, status, mistakes) VALUES (?, ?, ?)"
        self._write(
            (query, (exercise, status, json.dumps(list(mistakes)))),
            ("INSERT OR IGNORE INTO progress (item) VALUES (?)", (exercise,)),
            *([_progress(exercise, "done", True)] if status == "passed" else []),
        )

    def add_review(self, card: str, seed: int, mode: str, correct: bool, at: float) -> None:
        # The time is given, so that a write which has to wait for the disk stores the same row.
        query = "INSERT INTO reviews VALUES (?, ?, ?, ?, datetime(?, 'unixepoch'))"
        self._write((query, (card, seed, mode, correct, int(at))))

    def reviews(self, until: float) -> list[tuple[int, str, str, int]]:
        """(time, card, mode, correct) for each answer given in practice."""
        return self._events("card, mode, correct = 1 FROM reviews", until)

    def lesson_answers(self, until: float) -> list[tuple[int, str, str, int]]:
        """(time, lesson, step, correct) for each answer given in a lesson."""
        return self._events("lesson, step, correct = 1 FROM responses", until)

    def diagnoses(self, until: float) -> list[tuple[int, str, str]]:
        """(time, exercise, mistake) for each mistake that the grader named."""
        mistakes = "json_each(CASE WHEN json_valid(mistakes) THEN mistakes ELSE '[]' END)"
        return self._events(f"exercise, value FROM attempts, {mistakes}", until)

    def _events(self, source: str, until: float) -> list[Any]:
        """In no order, with times in Unix seconds. A row with no readable time is left out."""
        query = f"SELECT {_SECONDS} AS seconds, {source} WHERE seconds BETWEEN 0 AND ?"
        return self._memory.execute(query, (until,)).fetchall()

    def _column(self, query: str, *parameters: str) -> list[Any]:
        return [row[0] for row in self._memory.execute(query, parameters)]

    def _write(self, *statements: Statement) -> None:
        for statement in statements:
            self._memory.execute(*statement)
        self._unsaved += statements
        self._flush()

    def _flush(self) -> bool:
        if not self._unsaved:
            return True
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(self._connect()) as disk:
                disk.execute("BEGIN IMMEDIATE")
                _migrate(disk)
                for statement in self._unsaved:
                    disk.execute(*statement)
                disk.execute("COMMIT")
        except (OSError, sqlite3.Error, NewerRecordError) as error:
            self._report(error)
            return False
        self._unsaved.clear()
        self.trouble = None
        return True

    def _report(self, error: Exception) -> None:
        self.trouble = reason(error)
        self._is_newer = isinstance(error, NewerRecordError)
        if getattr(error, "sqlite_errorname", "") in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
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


def _progress(item: str, column: str, value: object) -> Statement:
    return (
        f"INSERT INTO progress (item, {column}) VALUES (?, ?) "
        f"ON CONFLICT (item) DO UPDATE SET {column} = excluded.{column}",
        (item, value),
    )


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise NewerRecordError(f"format {version}")
    return version


def _migrate(database: sqlite3.Connection) -> None:
    done = _version(database)
    for version, statements in enumerate(MIGRATIONS[done:], start=done + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {version}")
