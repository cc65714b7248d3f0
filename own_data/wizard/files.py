"""The files that a learner may choose from, and the one that they chose last."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from own_data.reading.source import WORKBOOKS
from own_data.request import Request
from own_data.wizard.settings import Settings

_SETTING = "own_data"
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", *WORKBOOKS)


class Entry(NamedTuple):
    path: Path
    is_folder: bool


class Memory(NamedTuple):
    path: Path
    request: Request


def _scan(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name.casefold())
    except (OSError, ValueError):
        return []


def room_files(folder: Path) -> list[Path]:
    """The regular files directly in it. A link could lead anywhere."""
    return [
        Path(entry.path)
        for entry in _scan(folder)
        if entry.is_file(follow_symlinks=False) and not entry.name.startswith(".")
    ]


def typed_path(folder: Path, typed: str) -> Path:
    """Dragging a file into a terminal puts quotes around its path, or escapes its spaces."""
    text = os.path.expanduser(typed.strip().strip("'\"").replace("\\ ", " "))
    return Path(os.path.normpath(folder / text))


def browse(folder: Path, typed: str) -> list[Entry]:
    """Tables, then folders, that fit what has been typed of a path. An exact fit comes first."""
    path = typed_path(folder, typed)
    is_inside = typed.replace(os.sep, "/").rpartition("/")[2].strip() in ("", "~", "..")
    where, part = (path, "") if is_inside else (path.parent, path.name)
    found = [
        Entry(Path(entry.path), os.path.isdir(entry))
        for entry in _scan(where)
        if part.casefold() in entry.name.casefold() and (part or not entry.name.startswith("."))
    ]
    found = [
        entry
        for entry in found
        if entry.is_folder
        or (os.path.isfile(entry.path) and (part or entry.path.suffix.lower() in _TABLE_SUFFIXES))
    ]
    return sorted(found, key=lambda entry: (entry.path != path, entry.is_folder))


def remember(record: Settings, path: Path, request: Request) -> None:
    if os.path.isfile(path) and not path.is_relative_to("/dev"):  # A pipe is gone once read.
        record.set_setting(_SETTING, json.dumps({"path": str(path), **asdict(request)}))


def recall(record: Settings, room: Path | None) -> Memory | None:
    """Nothing if the file is gone, or is not one that this room offers."""
    try:
        saved = json.loads(record.setting(_SETTING) or "")
        path, features = Path(saved["path"]), saved["features"]
        request = Request(
            str(saved["label"]),
            score=_text(saved["score"]),
            positive=_text(saved["positive"]),
            features=None if features is None else tuple(map(str, features)),
            ignore=_texts(saved, "ignore"),
            decimal=_text(saved["decimal"]),
            percent=None if saved["percent"] is None else bool(saved["percent"]),
            categorical=_texts(saved, "categorical"),
            numeric=_texts(saved, "numeric"),
            text=_texts(saved, "text"),
            gaps=_texts(saved, "gaps"),
            references=_texts(saved, "references"),
            group=_text(saved.get("group")),
            time=_text(saved.get("time")),
        )
    except (ValueError, TypeError, KeyError):  # A record can come from elsewhere.
        return None
    is_offered = os.path.isfile(path) if room is None else path in room_files(room)
    return Memory(path, request) if is_offered else None


def _text(saved: object) -> str | None:
    return None if saved is None else str(saved)


def _texts(saved: dict[str, Any], key: str) -> tuple[str, ...]:
    return tuple(map(str, saved.get(key, ())))
