"""Earlier versions of a file. Each is a plain file in `kept/`, whose name says when and why."""

import contextlib
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from classroom.learner.files import write_atomically
from classroom.learner.home import WORK_FOLDERS
from classroom.learner.source import is_same, lines_of

FOLDER = "kept"
MOST_PASSED = 50
MOST_REPLACED = 50
_TIME = "%Y%m%d-%H%M%S-%f"
_last_time = datetime.min.replace(tzinfo=UTC)


class Reason(StrEnum):
    """The values are stored, in the names of files."""

    PASSED = "passed"
    EDITED = "edited"
    DELETED = "deleted"
    RESET = "reset"
    RESTORED = "restored"
    OVERWRITTEN = "overwritten"
    ELSEWHERE = "elsewhere"
    SUPERSEDED = "superseded"
    CONFLICT = "conflict"


_NAME = re.compile(rf"(.+)-(\d{{8}}-\d{{6}}-\d{{6}})(?:Z-({'|'.join(Reason)}))?(\.[^.]*)?")


class Version(NamedTuple):
    path: Path
    original: Path
    at: datetime
    reason: Reason | None
    """Unknown for the copies that the first release made."""


def version_at(path: Path) -> Version | None:
    """None unless that is the path of a version."""
    match = _NAME.fullmatch(path.name)
    if not match or path.parent.name != FOLDER:
        return None
    stem, time, reason, suffix = match.groups("")
    try:
        # As `strptime(time, _TIME)`, which is slow to load and to run.
        at = datetime.fromisoformat("{}T{}.{}".format(*time.split("-")))
        # Names with no reason are in local time.
        at = (at.replace(tzinfo=UTC) if reason else at).astimezone()
    except (ValueError, OverflowError, OSError):
        return None
    original = path.parent.parent / (stem + suffix)
    return Version(path, original, at, Reason(reason) if reason else None)


def versions_in(folder: Path) -> list[Version]:
    """Of every file in the folder, newest first."""
    found = []
    for path in (folder / FOLDER).glob("[!.]*"):
        with contextlib.suppress(OSError):
            if path.is_file():
                found.append(version_at(path) or _named_by_hand(path))
    return sorted(found, key=lambda version: version.at, reverse=True)


def _named_by_hand(path: Path) -> Version:
    original = path.parent.parent / (path.stem.partition("-")[0] + path.suffix)
    return Version(path, original, datetime.fromtimestamp(path.stat().st_mtime).astimezone(), None)


def all_versions(home: Path) -> list[Version]:
    folders = (kept.parent for top in WORK_FOLDERS for kept in (home / top).rglob(FOLDER))
    found = [version for folder in folders for version in versions_in(folder)]
    return sorted(found, key=lambda version: version.at, reverse=True)


def versions_of(path: Path) -> list[Version]:
    return [version for version in versions_in(path.parent) if version.original == path]


def new_version_path(path: Path, reason: Reason) -> Path:
    global _last_time
    # The clock of Windows can stand still for 16 ms, and no two versions may share a name.
    now = datetime.now(UTC)
    if timedelta(0) <= _last_time - now < timedelta(seconds=1):
        now = _last_time + timedelta(microseconds=1)
    _last_time = now
    return path.parent / FOLDER / f"{path.stem}-{now:{_TIME}}Z-{reason}{path.suffix}"


def keep(path: Path, data: bytes, reason: Reason) -> Path:
    """Call with the file's folder locked. A text is kept once. Raises OSError."""
    versions = _read(path)
    for version, kept in versions.items():
        # Only among the passed is a passed answer safe from being pushed out.
        if is_same(path, kept, data) and (reason is not Reason.PASSED or version.reason is reason):
            return version.path
    copy = new_version_path(path, reason)
    copy.parent.mkdir(exist_ok=True)
    write_atomically(copy, data, scratch_name=FOLDER)
    _prune(versions, data, adds_a_pass=reason is Reason.PASSED)
    return copy


def _read(path: Path) -> dict[Version, bytes]:
    found = {}
    for version in versions_of(path):
        with contextlib.suppress(OSError):
            found[version] = version.path.read_bytes()
    return found


def _prune(versions: dict[Version, bytes], added: bytes, *, adds_a_pass: bool) -> None:
    """Make room among the added text's kind, by dropping those with least that is their own."""
    rivals = {
        version: set(lines_of(data))
        for version, data in reversed(versions.items())
        if version.reason and (version.reason is Reason.PASSED) == adds_a_pass
    }
    most = MOST_PASSED if adds_a_pass else MOST_REPLACED
    copies = Counter(line for lines in (*rivals.values(), set(lines_of(added))) for line in lines)

    def own_characters(version: Version) -> int:
        return sum(len(line) for line in rivals[version] if copies[line] == 1)

    while len(rivals) >= most:
        oldest, *others = rivals
        dropped = min(others if adds_a_pass else [oldest, *others], key=own_characters)
        copies.subtract(rivals.pop(dropped))
        dropped.path.unlink(missing_ok=True)
