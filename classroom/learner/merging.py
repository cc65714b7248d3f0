"""Joins two records. Whatever was done in either is done, and joining twice adds nothing."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from types import NoneType
from typing import Any

from classroom.learner.record import Record
from classroom.learner.schema import MIGRATIONS, NewerRecordError, columns_of, migrate
from classroom.learner.store import Statement

Tables = dict[str, list[dict[str, Any]]]

_TIME_CHARACTERS = len("2000-01-01 00:00:00")
_CARRIED_SETTINGS = ("language", "theme", "place", "last_item")
_JOIN_PROGRESS = """ON CONFLICT (item) DO UPDATE SET
    step = coalesce(step, excluded.step),
    hints = max(hints, excluded.hints),
    asked_for_solution = max(asked_for_solution, excluded.asked_for_solution),
    done = max(done, excluded.done)"""


class UnreadableRecordError(Exception):
    """Its message is the cause."""


def read_tables(home: Path) -> Tables:
    return read_record(home)[0]


def read_record(home: Path) -> tuple[Tables, int]:
    """Its tables, and how many spoilt rows they lack. It is only looked at, even if damaged."""
    try:
        with closing(Record(home, is_owner=False)) as record:
            if record.trouble:
                raise UnreadableRecordError(record.trouble)
            tables = tables_of(record)
            spoilt = sum(
                record.query(f"SELECT count(*) FROM {table}").fetchone()[0] - len(rows)
                for table, rows in tables.items()
                if table != "settings"
            )
            return tables, spoilt
    except (NewerRecordError, sqlite3.Error) as error:
        raise UnreadableRecordError(error) from error


def pack(tables: Tables) -> dict[str, Any]:
    """As JSON holds a record."""
    return {"record_format": len(MIGRATIONS), "record": tables}


def unpack(packed: dict[str, Any]) -> Tables:
    return checked(packed["record"], packed["record_format"])


def blank_tables() -> Tables:
    return {table: [] for table in columns_of(len(MIGRATIONS))}


def tables_of(record: Record) -> Tables:
    return _dump(record.query)


def checked(tables: Any, version: int) -> Tables:
    """Rows from outside, brought up to the present format. Raises if any is not as it should be."""
    if version < 1:
        raise ValueError(version)
    with closing(sqlite3.connect(":memory:")) as scratch:
        migrate(scratch, version)
        for table, columns in columns_of(version).items():
            for row in tables[table]:
                scratch.execute(*_insert(table, _checked_row(columns, row)))
        migrate(scratch)
        return _dump(scratch.execute)


def merge(record: Record, theirs: Tables) -> int:
    """Add their rows, and return how many of ours are new or changed."""
    before = _count(tables_of(record))
    unmatched, statements = before.copy(), []
    for table, rows in theirs.items():
        for row in rows:
            if unmatched[key := (table, *row.values())]:
                unmatched[key] -= 1
            else:
                query, values = _insert(table, row)
                conflict = _JOIN_PROGRESS if table == "progress" else "ON CONFLICT DO NOTHING"
                statements.append((f"{query} {conflict}", values))
    record.write(*statements)
    return (_count(tables_of(record)) - before).total()


def _dump(query: Callable[[str], sqlite3.Cursor]) -> Tables:
    def readable_rows(table: str, columns: dict[str, type]) -> Iterator[dict[str, Any]]:
        for values in query(f"SELECT {', '.join(columns)} FROM {table} ORDER BY rowid"):
            with suppress(TypeError, ValueError):  # One spoilt row must not cost all the others.
                yield _checked_row(columns, dict(zip(columns, values, strict=True)))

    schema = columns_of(len(MIGRATIONS))
    tables = {table: list(readable_rows(table, columns)) for table, columns in schema.items()}
    # The others name files on this machine.
    tables["settings"] = [row for row in tables["settings"] if row["key"] in _CARRIED_SETTINGS]
    return tables


def _checked_row(columns: dict[str, type], row: dict[str, Any]) -> dict[str, Any]:
    for column, kind in columns.items():
        if type(value := row[column]) not in (kind, NoneType):
            raise TypeError(column)
        if column == "at" and str(datetime.fromisoformat(value))[:_TIME_CHARACTERS] != value:
            raise ValueError(column)
        if column == "mistakes":
            mistakes = json.loads(value)
            if not (isinstance(mistakes, list) and all(isinstance(id, str) for id in mistakes)):
                raise TypeError(column)
    return {column: row[column] for column in columns}


def _insert(table: str, row: dict[str, Any]) -> Statement:
    """The names are always our own schema's. Only the values come from the file."""
    places = ", ".join("?" * len(row))
    return f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", list(row.values())


def _count(tables: Tables) -> Counter[tuple[Any, ...]]:
    return Counter((table, *row.values()) for table, rows in tables.items() for row in rows)
