"""One person taking the course: their record, their drafts, and what comes next."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from classroom.learner import lineage, merging
from classroom.learner.draft import Draft, keep_somewhere
from classroom.learner.files import locked, read_if_there, within_limit, write_atomically
from classroom.learner.home import answer_path, example_path
from classroom.learner.record import Record
from classroom.learner.reserve import Reserve
from classroom.learner.source import decode
from classroom.learner.versions import Reason, Version, keep
from coursekit.course.contents import Item, Kind, Lesson, course, main_path
from coursekit.course.starter import Starter
from coursekit.i18n import LANGUAGES

if TYPE_CHECKING:  # The map and the lessons start without the grader.
    from coursekit.authoring.markup import Step
    from coursekit.grading.verdict import Verdict


class Learner:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.record = Record(home)
        self._drafts: dict[Path, Draft] = {}
        self.reserve = Reserve(home)
        self.record.on_write = self._protect_record
        self._recover()

    def close(self) -> None:
        self.record.close()

    @property
    def language(self) -> str | None:
        saved = self.record.setting("language")
        return saved if saved in LANGUAGES else None

    def choose_language(self, code: str) -> None:
        self.record.set_setting("language", code)

    @property
    def name(self) -> str:
        """What their exports are signed with: their name in a room, or one that they gave."""
        return self.record.setting("name") or ""

    def choose_name(self, name: str) -> None:
        self.record.set_setting("name", name)

    @property
    def place(self) -> Item | None:
        """What was open last. None is the course map."""
        return course().get(self.record.setting("place") or "")

    def visit_map(self) -> None:
        if self.place:
            self.record.set_setting("place", "")

    def done(self) -> set[str]:
        return self.record.done() & course().keys()

    def visit(self, item: Item, step: str | None = None) -> None:
        if item.is_optional:
            self.record.visit_aside(item.id, step)
        else:
            self.record.visit(item.id, step)

    def progress(self) -> tuple[int, int]:
        """How many items of the path are done, and how many it has."""
        return len(self.done() & main_path().keys()), len(main_path())

    @property
    def has_begun(self) -> bool:
        """Whether they have opened anything on the path."""
        return not self.record.started().isdisjoint(main_path())

    def next_in_primer(self, item: Item) -> Item | None:
        """The first unfinished item of its primer that follows it."""
        own, done = [i for i in course().values() if i.lesson is item.lesson], self.done()
        return next((i for i in own[own.index(item) + 1 :] if i.id not in done), None)

    def next_item(self) -> Item | None:
        """The first unfinished item from the last one opened, going round to the start."""
        ids, done = list(main_path()), self.done()
        last = self.record.setting("last_item")
        start = ids.index(last) if last in main_path() else 0
        return next((course()[id] for id in ids[start:] + ids[:start] if id not in done), None)

    @property
    def is_new(self) -> bool:
        """Whether they have yet to open anything, or to be placed."""
        return self.record.setting("last_item") is None

    def start_from(self, item: Item) -> None:
        """Make it what comes next, unless they are already under way."""
        if not self.has_begun:
            self.record.set_setting("last_item", item.id)

    def record_verdict(self, exercise_id: str, verdict: "Verdict", source: bytes) -> None:
        from coursekit.grading.verdict import Status

        if verdict.status is Status.PASSED:
            with contextlib.suppress(OSError):  # The record's own warning covers the disk.
                path = answer_path(self.home, exercise_id)
                keep_somewhere(path, source, Reason.PASSED, self.reserve)
        self.record.add_attempt(exercise_id, verdict.status, [m.id for m in verdict.mistakes])

    def draft(self, exercise_id: str) -> Draft:
        return self._draft(answer_path(self.home, exercise_id), starter_of(exercise_id))

    def example(self, lesson: Lesson, step: "Step") -> Draft:
        """The learner's own copy of a step's code example."""
        return self._draft(example_path(self.home, lesson.id, step.id), _example(lesson, step))

    def starters(self) -> dict[Path, Callable[[], Starter]]:
        """How to get the starter of each file that the app edits."""
        starters: dict[Path, Callable[[], Starter]] = {}
        for item in course().values():
            if item.kind is Kind.EXERCISE:
                starters[answer_path(self.home, item.id)] = partial(starter_of, item.id)
            elif item.kind is Kind.LESSON:
                for step in item.lesson.steps:
                    path = example_path(self.home, item.id, step.id)
                    starters[path] = partial(_example, item.lesson, step)
        return starters

    def _draft(self, path: Path, starter: Starter) -> Draft:
        """Drafts outlive their screens, so text that could not be saved is still here."""
        if path not in self._drafts:
            self._drafts[path] = Draft(path, starter, self.reserve)
        return self._drafts[path]

    def answer_file(self, exercise_id: str) -> Path:
        """The saved answer's path, with the starter put there if it is missing. Raises OSError."""
        path, starter = answer_path(self.home, exercise_id), starter_of(exercise_id)
        if not path.exists() or starter.is_outdated(decode(path.read_bytes())):
            draft = Draft(path, starter, self.reserve)
            draft.sync()
            draft.follow_language()
            draft.sync()
        return path

    def restore(self, version: Version) -> None:
        """Put an earlier version in place, and keep the text that it replaces. Raises OSError."""
        path, data = version.original, version.path.read_bytes()
        if draft := self._drafts.get(path):
            with contextlib.suppress(OSError):  # Its editor says so, and the draft holds on.
                draft.sync()
            draft.replace(decode(within_limit(data)), Reason.RESTORED)
            self.save_drafts()
        else:
            with locked(path.parent):
                if present := read_if_there(path):
                    keep(path, present, Reason.RESTORED)
                write_atomically(path, data)
        # It may be another machine's side of a conflict, which is settled now.
        name = path.relative_to(self.home).as_posix()
        ancestors = lineage.read_lineage(self.home).get(name, [])
        lineage.update_lineage(self.home, {name: lineage.leading_to(data, ancestors)})

    def save_drafts(self) -> list[Draft]:
        """Save every edited draft, and return those that could not be saved."""
        for draft in list(self._drafts.values()):
            if draft.unsaved:
                with contextlib.suppress(OSError):
                    draft.sync()
        return [draft for draft in self._drafts.values() if draft.unsaved]

    def _recover(self) -> None:
        """Take back what a full disk left in the reserve."""
        held = self.reserve.read()
        if held.files:
            self.reserve.put_back()
        if held.record:
            merging.merge(self.record, merging.unpack(held.record))
            if not self.record.trouble:
                self.reserve.release(self.record.path)

    def _protect_record(self, is_saved: bool) -> None:
        if is_saved:
            self.reserve.release(self.record.path)
        else:
            self.reserve.hold_record(merging.pack(merging.tables_of(self.record)))


def starter_of(exercise_id: str) -> Starter:
    from coursekit.course.exercise import all_exercises  # Not needed to open the map.

    exercise = all_exercises()[exercise_id]
    return Starter(lambda code: exercise.text_in(code).starter, exercise.released_starters)


def _example(lesson: Lesson, step: "Step") -> Starter:
    return Starter(lesson.example(step).__getitem__)
