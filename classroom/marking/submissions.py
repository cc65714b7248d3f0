"""What was handed in: a room's learners, or the exports in a folder."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from classroom.learner.exporting import gather_work
from classroom.learner.transfer import MAX_BYTES, Export, TransferError, read_export
from classroom.learner.versions import version_at
from classroom.workshop.accounts import Account
from classroom.workshop.room import Room
from coursekit.i18n import LANGUAGES, _
from coursekit.text import printable, reason, shorten

# How each names what it has collected, in a download of all the submissions.
_MOODLE = re.compile(r"(?:^|/)([^/]+)_(\d+)_assignsubmission_file")
_CANVAS = re.compile(r"(?:^|/)([^\d/_]+)_(?:late_|LATE_)?(?!20\d{6}_)(\d+)_\d{5,}_[^/]+$")
_COPY_MARK = re.compile(r"(\s*\(\d+\)|[ _-]+(copy|copia)( \d+)?)+$", re.IGNORECASE)
_NOBODYS = re.compile(r"(work|export|clasifica|trabajo|[\W\d_])*", re.IGNORECASE)
_MOST_MISSING_CHARACTERS = 300


@dataclass(eq=False)
class Submission:
    origin: str
    """Its file's path within the folder, or its name in the room."""
    signature: str = ""
    """The name that it gives itself."""
    filed_as: str = ""
    """What its file's path says, such as `ana/week1`, if it says anything."""
    login: str = ""
    """The account that exported it."""
    number: str = ""
    """Moodle's or Canvas's for the person. Then the site wrote `filed_as`, and no learner did."""
    canvas_id: str = ""
    home: Path | None = None
    """A copy of its answers, apart from all others. None if it cannot be read."""
    digest: str = ""
    language: str | None = None
    done: frozenset[str] = frozenset()
    """What its record claims."""
    recency: tuple[str, float] = ("", 0)
    """The record's last entry, then the file's own time."""
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        if self.number:
            return self.filed_as
        return self.signature or self.filed_as or self.origin.removesuffix(".json")


def from_room(room: Room, copies: Path) -> list[Submission]:
    submissions = []
    for position, home in enumerate(room.homes()):
        name = printable(Account(home).name)
        submissions.append(submission := Submission(name, signature=name))
        _take(submission, gather_work(home)[0], copies / str(position))
    return submissions


def from_exports(
    folder: Path, copies: Path, others: Sequence[Path]
) -> tuple[list[Submission], list[str]]:
    """The submissions, and the files that seem to be none. `others` are known to be none."""
    submissions, strays = [], []
    for position, path in enumerate(sorted(_files_in(folder, others))):
        submission = _named_by(printable(path.relative_to(folder).as_posix()))
        try:
            with path.open("rb") as file:
                export = read_export(file.read(MAX_BYTES + 1))
            submission.recency = ("", path.stat().st_mtime)
        except (OSError, TransferError) as error:
            if path.suffix.lower() != ".json" and not submission.number:
                strays.append(submission.origin)
                continue
            problem = _("{file} is damaged or cannot be read: {cause}")
            cause = reason(error).removesuffix(".") + "."
            submission.notes.append(problem.format(file=submission.origin, cause=cause))
        else:
            submission.signature, submission.login = export.learner, export.login
            _take(submission, export, copies / str(position))
        submissions.append(submission)
    return submissions, strays


def _files_in(folder: Path, others: Sequence[Path]) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error  # Or whoever is in that folder would seem to have handed in nothing.

    for parent, folders, files in os.walk(folder, onerror=refuse):
        for names in (folders, files):
            names[:] = [
                name
                for name in names
                if not name.startswith((".", "__MACOSX")) and Path(parent, name) not in others
            ]
        paths = (Path(parent, name) for name in files)
        # A sheet of marks is often written into the folder that is being marked.
        yield from (path for path in paths if path.is_file() and path.suffix.lower() != ".csv")


def _named_by(origin: str) -> Submission:
    if found := _MOODLE.search(origin):
        return Submission(origin, filed_as=found[1], number=found[2])
    if found := _CANVAS.search(origin):
        return Submission(origin, filed_as=found[1], number=found[2], canvas_id=found[2])
    path = Path(origin)
    names = (_COPY_MARK.sub("", name) for name in (*path.parts[:-1], path.stem))
    # A student's number is a name too.
    telling = (n for n in names if not _NOBODYS.fullmatch(n) or (n.isdecimal() and len(n) > 2))
    return Submission(origin, filed_as="/".join(telling))


def _take(submission: Submission, export: Export, home: Path) -> None:
    tables, digest = export.tables, hashlib.sha256()
    (home / "answers").mkdir(parents=True)
    for name, data in sorted(export.files.items()):
        if name.startswith("answers/") and not version_at(path := home / name):
            digest.update(name.encode() + b"\0" + hashlib.sha256(data).digest())
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    settings = {row["key"]: row["value"] for row in tables["settings"]}
    times = (row["at"] for rows in tables.values() for row in rows if "at" in row)
    submission.home, submission.digest = home, digest.hexdigest()
    submission.language = settings["language"] if settings.get("language") in LANGUAGES else None
    submission.done = frozenset(row["item"] for row in tables["progress"] if row["done"])
    submission.recency = (max(times, default=""), submission.recency[1])
    if export.missing:
        said = shorten(" ".join(export.missing), _MOST_MISSING_CHARACTERS)
        submission.notes.append(_("Part of the work is missing: {text}").format(text=said))
