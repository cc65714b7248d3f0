"""`clasifica grade`: marks a folder of exports, or a room."""

import argparse
import itertools
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from classroom.courses.library import Library
from classroom.courses.loading import opening_problem
from classroom.learner.learner import Learner
from classroom.marking.entries import Entry, export_entries, room_entries
from classroom.marking.marker import secret_seed
from classroom.marking.marking import mark_class
from classroom.marking.roster import Roster, read_roster
from classroom.marking.sheet import sheet
from classroom.marking.submissions import from_exports, from_room
from classroom.workshop.room import Room, RoomError, is_room
from coursekit.course.contents import Item, Kind, course, main_path
from coursekit.course.manifest import current_course, uses_own_course
from coursekit.i18n import _
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.helper import KINDS, make_helpers
from coursekit.text import printable
from own_data.reading.problem import DataError, listed
from tui.cli.commands import UsageError, named_item
from tui.cli.courses import choose_course, choose_room_course
from tui.cli.doctor import confinement_problem
from tui.cli.feedback_files import FeedbackFiles
from tui.cli.workshop import HELPER_MODULE, require_hidden
from tui.terminal import garbage


def grade(options: argparse.Namespace, instructor: Learner) -> int:
    if sys.platform != "linux":
        raise UsageError(_("marking needs Linux, which can confine the learners' code."))
    if problem := confinement_problem():
        raise UsageError(_("nothing was marked.") + " " + problem)
    folder = _path(options.folder)
    if not options.folder or not folder.is_dir():
        problem = _("{path} is not a folder. Name a room, or a folder of exports (unpack a zip).")
        raise UsageError(problem.format(path=options.folder))
    garbage.collect_steadily()
    _choose_course(Library(instructor.home), folder, getattr(options, "course", None))
    items = _items(options.items)
    with (
        Sandbox(make_helpers(str(folder), HELPER_MODULE, (*KINDS, "scipy"))) as sandbox,
        tempfile.TemporaryDirectory(prefix="clasifica-") as copies,
    ):
        require_hidden(Path(copies).resolve())
        sandbox.warm_up()
        try:
            roster = read_roster(_path(options.roster)) if options.roster else None
            entries = _entries(folder, Path(copies), roster, options)
        except (DataError, RoomError) as error:
            raise UsageError(str(error)) from error
        explain = None
        if options.feedback:
            explain = FeedbackFiles(_path(options.feedback), entries, items).write
        submissions = [entry.submission for entry in entries if entry.submission]
        readable, steps = [one for one in submissions if one.home], itertools.count(1)
        seed = secret_seed(instructor, submissions)
        mark_class(
            entries, items, sandbox, seed, explain, lambda: _show(next(steps), len(readable))
        )
    sys.stdout.buffer.write(sheet(entries, items, roster))
    sys.stdout.flush()
    return _sum_up(entries, items, roster)


def _path(typed: str) -> Path:
    return Path(typed).expanduser().resolve()


def _choose_course(library: Library, folder: Path, named: str | None) -> None:
    if is_room(folder):
        choose_room_course(library, folder, named)
    elif choose_course(library, named):  # Another course's marks would all be 0.
        raise UsageError(_("nothing was marked."))
    if uses_own_course() and not current_course().root.is_relative_to(folder):
        require_hidden(current_course().root)


def _items(typed: Sequence[str] | None) -> list[Item]:
    if typed:
        ids = (id for words in typed for id in words.replace(",", " ").split())
        items = list(dict.fromkeys(named_item(id, course()) for id in ids))
    else:
        items = [item for item in main_path().values() if item.kind is Kind.EXERCISE]
    if not items:
        raise UsageError(_("there is no exercise to mark."))
    for item in items:
        if item.kind is Kind.EXERCISE and (broken := opening_problem(item)):
            raise broken
    return items


def _entries(
    folder: Path, copies: Path, roster: Roster | None, options: argparse.Namespace
) -> list[Entry]:
    if is_room(folder):
        submissions = from_room(Room.open(folder), copies)
        entries = room_entries(submissions, roster)
    else:
        others = [_path(typed) for typed in (options.roster, options.feedback) if typed]
        submissions, strays = from_exports(folder, copies, [*others, current_course().root])
        if strays:
            _say(
                _("These are not exports, and are left out: {files}.").format(files=listed(strays))
            )
        entries = export_entries(submissions, roster)
    if not submissions:
        raise UsageError(_("there is no work in {path}.").format(path=options.folder))
    return entries


def _show(done: int, count: int) -> None:
    if sys.stderr.isatty():
        print(
            f"{done}/{count}" if done < count else "\x1b[K", end="\r", file=sys.stderr, flush=True
        )


def _sum_up(entries: Sequence[Entry], items: Sequence[Item], roster: Roster | None) -> int:
    if believed := [item.name for item in items if item.kind is not Kind.EXERCISE]:
        notice = _("Only exercises can be rerun. These are as each learner's record says: {items}.")
        _say(notice.format(items=", ".join(believed)))
    if roster and (strangers := [entry.name for entry in entries if not entry.person]):
        notice = _(
            "The last rows are not matched to the roster: {names}. Before importing the marks, "
            "fill in their IDs or delete them."
        )
        _say(notice.format(names=listed(strangers)))
    tried = [entry for entry in entries if entry.submission and entry.submission.home]
    if unmarked := [entry.name for entry in tried if len(entry.marks) < len(items)]:
        _say(_("Some answers could not be marked, of: {names}.").format(names=listed(unmarked)))
    return 2 if unmarked else 0


def _say(line: str) -> None:
    print("clasifica:", printable(line), file=sys.stderr)
