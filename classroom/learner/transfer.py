"""Carries a learner's work between machines, as one JSON file in ASCII."""

import glob
import json
import re
import sqlite3
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from classroom.learner import merging
from classroom.learner.files import keep_copy, locked, write_atomically
from classroom.learner.home import answer_path, example_path, record_path
from classroom.learner.learner import Learner
from classroom.learner.schema import MIGRATIONS
from coursekit.course.contents import Kind, course
from coursekit.course.exercise import all_exercises
from coursekit.i18n import _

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
    try:
        tables = merging.read_tables(home)
    except merging.UnreadableRecordError as error:
        problem = _("cannot read {path}: {cause}.")
        raise TransferError(problem.format(path=record_path(home), cause=error)) from error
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
    merge, starters = Merge(), _starters(learner.home)
    learner.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name, source in files.items():
        path = learner.home / name
        _merge_file(path, source, starters.get(path, dict)().values(), merge)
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


def _starters(home: Path) -> dict[Path, Callable[[], Mapping[str, str]]]:
    """How to get each file's text before any edit, by language."""
    starters: dict[Path, Callable[[], Mapping[str, str]]] = {}
    for item in course().values():
        if item.kind is Kind.EXERCISE:
            starters[answer_path(home, item.id)] = partial(_starters_of, item.id)
        elif item.kind is Kind.LESSON:
            for step in item.lesson.steps:
                starters[example_path(home, item.id, step.id)] = partial(item.lesson.example, step)
    return starters


def _starters_of(exercise_id: str) -> Mapping[str, str]:
    return all_exercises()[exercise_id].starters


def _merge_file(path: Path, theirs: bytes, starters: Collection[str], merge: Merge) -> None:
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
            copies = (path.parent / "kept").glob(f"{glob.escape(path.stem)}-*.py")
            copy = next((c for c in copies if _same(c.read_bytes(), theirs)), None)
            merge.both_kept.append((path, copy or keep_copy(path, theirs)))


def _same(one: bytes, other: bytes) -> bool:
    return one.splitlines() == other.splitlines()
