"""Joins two records. Whatever was done in either is done, and joining twice adds nothing."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from types import NoneType
from typing import Any

from classroom.record import Record
from classroom.schema import migrate
from classroom.store import Statement

Tables = dict[str, list[dict[str, Any]]]

_TYPES = {"TEXT": str, "INTEGER": int}
_CARRIED_SETTINGS = ("language", "theme", "place", "last_item")
_JOIN_PROGRESS = """ON CONFLICT (item) DO UPDATE SET
    step = coalesce(step, excluded.step),
    hints = max(hints, excluded.hints),
    asked_for_solution = max(asked_for_solution, excluded.asked_for_solution),
    done = max(done, excluded.done)"""


def tables_of(record: Record) -> Tables:
    tables = _dump(record.query)
    # The others name files on this machine.
    tables["settings"] = [row for row in tables["settings"] if row["key"] in _CARRIED_SETTINGS]
    return tables


def checked(tables: Any, version: int) -> Tables:
    """Rows from outside, brought up to the present format. Raises if any is not as it should be."""
    if version < 1:
        raise ValueError(version)
    with closing(sqlite3.connect(":memory:")) as scratch:
        migrate(scratch, version)
        for table in _dump(scratch.execute):
            columns = {row[1]: row[2] for row in scratch.execute(f"PRAGMA table_info({table})")}
            for row in tables[table]:
                known = {column: row[column] for column in columns}
                for column, value in known.items():
                    _check(column, _TYPES[columns[column]], value)
                scratch.execute(*_insert(table, known))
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
            elif table != "settings" or row["key"] in _CARRIED_SETTINGS:
                query, values = _insert(table, row)
                conflict = _JOIN_PROGRESS if table == "progress" else "ON CONFLICT DO NOTHING"
                statements.append((f"{query} {conflict}", values))
    record.write(*statements)
    return (_count(tables_of(record)) - before).total()


def _dump(query: Callable[[str], sqlite3.Cursor]) -> Tables:
    tables = {}
    for (table,) in query("SELECT name FROM sqlite_master WHERE type = 'table'"):
        rows = query(f"SELECT * FROM {table} ORDER BY rowid")
        columns = [column[0] for column in rows.description]
        tables[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return tables


def _check(column: str, kind: type, value: Any) -> None:
    if type(value) not in (kind, NoneType):
        raise TypeError(column)
    if column == "at":
        datetime.strptime(value, "%Y-%m-%d %H:%M:%S")
    if column == "mistakes":
        mistakes = json.loads(value)
        if not (isinstance(mistakes, list) and all(isinstance(id, str) for id in mistakes)):
            raise TypeError(column)


def _insert(table: str, row: dict[str, Any]) -> Statement:
    """The names are always our own schema's. Only the values come from the file."""
    places = ", ".join("?" * len(row))
    return f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", list(row.values())


def _count(tables: Tables) -> Counter[tuple[Any, ...]]:
    return Counter((table, *row.values()) for table, rows in tables.items() for row in rows)
