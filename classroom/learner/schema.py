"""The format of a learner's record, and the steps up from each earlier one."""

import sqlite3
from contextlib import closing
from functools import cache

_TYPES = {"TEXT": str, "INTEGER": int}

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


class NewerRecordError(Exception):
    """The record was written by a later release, which this one must not disturb."""


def version_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise NewerRecordError(f"format {version}")
    return version


def migrate(database: sqlite3.Connection, up_to: int = len(MIGRATIONS)) -> None:
    done = version_of(database)
    for version, statements in enumerate(MIGRATIONS[done:up_to], start=done + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {version}")


@cache
def columns_of(version: int) -> dict[str, dict[str, type]]:
    """The type of each column of each table."""
    with closing(sqlite3.connect(":memory:")) as blank:
        migrate(blank, version)
        tables = blank.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            table: {row[1]: _TYPES[row[2]] for row in blank.execute(f"PRAGMA table_info({table})")}
            for (table,) in tables
        }


def is_whole(database: sqlite3.Connection) -> bool:
    """Whether it has every table and column of its format."""
    return all(
        columns.keys() <= {row[1] for row in database.execute(f"PRAGMA table_info({table})")}
        for table, columns in columns_of(version_of(database)).items()
    )
