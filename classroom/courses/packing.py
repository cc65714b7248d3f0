"""Finds a course in a folder, and copies one out of a folder or a zip."""

import contextlib
import os
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import FileIO
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import IO

from classroom.learner.files import locked
from coursekit.course.manifest import MANIFEST
from coursekit.course.source import CourseError
from coursekit.i18n import _
from coursekit.text import reason

MOST_FILES = 5_000
MOST_BYTES = 200_000_000
_CLUTTER = ("__MACOSX", "__pycache__")
_NAME_IS_UTF8, _ENCRYPTED = 0x800, 0x1
_MOST_WRAPPERS = 3

File = tuple[tuple[str, ...], int, Callable[[], IO[bytes]]]
"""The parts of its name, its size, and how to open it."""


def find_root(folder: Path) -> Path:
    """The folder with course.toml. Zipping and unzipping each tend to wrap it in another."""
    for depth in range(_MOST_WRAPPERS + 1):
        found = [
            path.parent
            for path in folder.glob("*/" * depth + MANIFEST)
            if not _is_clutter(path.relative_to(folder).parts)
        ]
        if len(found) == 1:
            return found[0]
        if found:
            raise CourseError(folder, 0, _("It holds several courses. Name one of them."))
    raise CourseError(folder, 0, _("It has no course.toml. `clasifica new` makes a course."))


def unzip(archive: Path, target: Path) -> None:
    """Replace `target` with what the zip holds. Links become plain files."""
    try:
        with zipfile.ZipFile(archive) as opened:
            _write(_zipped_files(opened, archive), archive, target)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        message = _("It is neither a folder nor a whole zip: {cause}.").format(cause=error)
        raise CourseError(archive, 0, message) from None
    except OSError as error:
        raise CourseError(archive, 0, reason(error)) from None


def copy(root: Path, target: Path) -> None:
    """Replace `target` with a copy of the course."""
    try:
        _write(_folder_files(root), root, target)
    except OSError as error:
        raise CourseError(Path(error.filename or root), 0, reason(error)) from None


def _zipped_files(opened: zipfile.ZipFile, archive: Path) -> Iterator[File]:
    for member in opened.infolist():
        name = _member_name(member)
        path = PureWindowsPath(name)  # It splits at either slash, and knows of drives.
        if path.anchor or any(part.strip(". ") == "" or ":" in part for part in path.parts):
            message = _("It names {name}, which is outside its own folder.")
            raise CourseError(archive, 0, message.format(name=repr(name[:80])))
        if member.flag_bits & _ENCRYPTED:
            raise CourseError(archive, 0, _("It has a password. Unzip it, and name the folder."))
        if path.parts and not name.endswith(("/", "\\")) and not _is_clutter(path.parts):
            yield path.parts, member.file_size, partial(opened.open, member)


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS and Linux write UTF-8 without saying so, which zipfile then reads as code page 437."""
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)


def _folder_files(root: Path) -> Iterator[File]:
    for parent, folders, names in os.walk(root, followlinks=True):
        if {"room.json", "pyvenv.cfg"} & set(names):  # A room or a venv, made inside the course.
            folders.clear()
            continue
        folders[:] = [name for name in folders if not _is_clutter([name])]
        for path in (Path(parent, name) for name in names if not _is_clutter([name])):
            if path.is_file():
                yield path.relative_to(root).parts, path.stat().st_size, partial(FileIO, path)


def _write(files: Iterable[File], source: Path, target: Path) -> None:
    """The limits are checked first, and `target` is touched only once the copy is whole."""
    wanted = list(islice(files, MOST_FILES + 1))
    # zipfile reads no more than the size that a member declares.
    if len(wanted) > MOST_FILES or sum(size for _parts, size, _open in wanted) > MOST_BYTES:
        message = _("A course can have at most {files} files and {size} MB.")
        raise CourseError(source, 0, message.format(files=MOST_FILES, size=MOST_BYTES // 10**6))
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locked(target.parent), _scratch_folder(target.parent / ".copying") as scratch:
        (new := scratch / "new").mkdir()
        for parts, _size, open_file in wanted:
            (path := new.joinpath(*parts)).parent.mkdir(parents=True, exist_ok=True)
            with open_file() as reader, path.open("wb") as writer:
                shutil.copyfileobj(reader, writer)
        if target.exists():
            target.rename(scratch / "old")
        new.rename(target)


@contextlib.contextmanager
def _scratch_folder(path: Path) -> Iterator[Path]:
    """With a fixed name, so that kills leave no pile of half-made copies."""
    if path.exists():
        shutil.rmtree(path)
    path.mkdir(mode=0o700)
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def _is_clutter(parts: Iterable[str]) -> bool:
    return any(part.startswith(".") or part in _CLUTTER for part in parts)
