"""Carries a learner's work between machines, as one JSON file in ASCII."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from classroom import merging
from classroom.files import keep_copy, locked, write_atomically
from classroom.home import answer_path, example_path
from classroom.learner import Learner
from classroom.record import Record
from classroom.schema import MIGRATIONS
from exercises.catalogue import all_exercises
from exercises.i18n import _
from lessons.course import Kind, course

FORMAT = 1
MAX_BYTES = 64 << 20
MAX_FILES = 10_000
_LONGEST_NAME_BYTES = 200
_FOLDERS = ("answers", "answers/kept", "examples", "examples/kept")
_FILE = re.compile(rf"(?:{'|'.join(_FOLDERS)})/[^./][^/]*\.py")


class TransferError(Exception):
    """Said to the person as it stands."""


@dataclass
class Merge:
    added: list[Path] = field(default_factory=list)
    unchanged: int = 0
    both_kept: list[tuple[Path, Path]] = field(default_factory=list)
    """The file that stays in use, and where the imported version went."""
    new_rows: int = 0


def export_work(home: Path) -> str:
    with closing(Record(home, is_owner=False)) as record:
        tables = merging.tables_of(record)
    if record.trouble:
        problem = _("cannot read {path}: {cause}.")
        raise TransferError(problem.format(path=record.path, cause=record.trouble))
    paths = [path for folder in _FOLDERS for path in sorted(home.glob(f"{folder}/*.py"))]
    files = {
        # A file that is not UTF-8 comes back byte for byte.
        name: path.read_bytes().decode(errors="surrogateescape")
        for path in paths
        if _is_a_place_for_code(name := path.relative_to(home).as_posix()) and path.is_file()
    }
    work = {
        "clasifica_export": FORMAT,
        "files": files,
        "record_format": len(MIGRATIONS),
        "record": tables,
    }
    return json.dumps(work, indent=1) + "\n"


def import_work(learner: Learner, data: bytes) -> Merge:
    """Add to what is here, and replace none of it. A bad file changes nothing."""
    files, tables = _read(data)
    merge = Merge()
    for name, source in files.items():
        _merge_file(learner, learner.home / name, source, merge)
    merge.new_rows = merging.merge(learner.record, tables)
    return merge


def _read(data: bytes) -> tuple[dict[str, bytes], merging.Tables]:
    if len(data) > MAX_BYTES:
        raise TransferError(_("an export can have at most {size} MB.").format(size=MAX_BYTES >> 20))
    if not data.strip(b"\xef\xbb\xbf\xff\xfe\0 \r\n"):  # PowerShell writes a mark even so.
        raise TransferError(_("the file is empty, so the export did not succeed. Make it again."))
    try:
        work = json.loads(data)  # Given bytes, it also reads the UTF-16 that PowerShell writes.
        if work["clasifica_export"] > FORMAT or work["record_format"] > len(MIGRATIONS):
            raise TransferError(_("it was exported by a newer Clasifica. Upgrade to import it."))
        files = {
            name: text.encode(errors="surrogateescape") for name, text in work["files"].items()
        }
        tables = merging.checked(work["record"], work["record_format"])
    except json.JSONDecodeError as error:
        problem = _("it is not a whole export: its JSON breaks at line {line}.")
        raise TransferError(problem.format(line=error.lineno)) from error
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
        sqlite3.Error,
    ) as error:
        raise TransferError(_("it is not a Clasifica export, or it is damaged.")) from error
    if len(files) > MAX_FILES:
        raise TransferError(_("an export can have at most {count} files.").format(count=MAX_FILES))
    for name in files:
        if not _is_a_place_for_code(name):
            problem = _("it names {name}, which is not a place for an answer.")
            raise TransferError(problem.format(name=ascii(name[:80])))
    return files, tables


def _is_a_place_for_code(name: str) -> bool:
    is_plain = name.isprintable() and len(name.encode()) <= _LONGEST_NAME_BYTES
    return is_plain and _FILE.fullmatch(name) is not None


def _starters_at(home: Path, path: Path) -> Iterator[str]:
    for item in course().values():
        if item.kind is Kind.EXERCISE and path == answer_path(home, item.id):
            yield from all_exercises()[item.id].starters.values()
        elif item.kind is Kind.LESSON and path.parent.name == "examples":
            for step in item.lesson.steps:
                if path == example_path(home, item.id, step.id):
                    yield from item.lesson.example(step).values()


def _merge_file(learner: Learner, path: Path, theirs: bytes, merge: Merge) -> None:
    starters = list(_starters_at(learner.home, path))
    learner.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locked(path.parent):
        ours = path.read_bytes() if path.exists() else None
        if ours is not None and _same(ours, theirs):
            merge.unchanged += 1
        elif any(_same(theirs, starter.encode()) for starter in starters):
            pass
        elif ours is None or any(_same(ours, starter.encode()) for starter in starters):
            write_atomically(path, theirs)
            merge.added.append(path)
        else:
            copies = (path.parent / "kept").glob("*.py")
            copy = next((c for c in copies if _same(c.read_bytes(), theirs)), None)
            merge.both_kept.append((path, copy or keep_copy(path, theirs)))


def _same(one: bytes, other: bytes) -> bool:
    return one.splitlines() == other.splitlines()
