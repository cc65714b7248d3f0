"""One person taking the course: their record, their drafts, and what comes next."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from classroom.learner.draft import Draft
from classroom.learner.home import answer_path, example_path
from classroom.learner.record import Record
from coursekit.authoring.markup import Step
from coursekit.course.contents import Item, Lesson, course
from coursekit.course.exercise import all_exercises
from coursekit.grading.verdict import Verdict
from coursekit.i18n import LANGUAGES


class Learner:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.record = Record(home)
        self._drafts: dict[Path, Draft] = {}

    def close(self) -> None:
        self.record.close()

    @property
    def language(self) -> str | None:
        saved = self.record.setting("language")
        return saved if saved in LANGUAGES else None

    def choose_language(self, code: str) -> None:
        self.record.set_setting("language", code)

    @property
    def place(self) -> Item | None:
        """What was open last. None is the course map."""
        return course().get(self.record.setting("place") or "")

    def visit_map(self) -> None:
        if self.place:
            self.record.set_setting("place", "")

    def done(self) -> set[str]:
        return self.record.done() & course().keys()

    def next_item(self) -> Item | None:
        """The first unfinished item from the last one opened, going round to the start."""
        ids, done = list(course()), self.done()
        last = self.record.setting("last_item")
        start = ids.index(last) if last in course() else 0
        return next((course()[id] for id in ids[start:] + ids[:start] if id not in done), None)

    @property
    def is_new(self) -> bool:
        """Whether they have yet to open anything, or to be placed."""
        return self.record.setting("last_item") is None

    def start_from(self, item: Item) -> None:
        """Make it what comes next, unless they are already under way."""
        if not self.record.started():
            self.record.set_setting("last_item", item.id)

    def record_verdict(self, exercise_id: str, verdict: Verdict) -> None:
        self.record.add_attempt(exercise_id, verdict.status, [m.id for m in verdict.mistakes])

    def draft(self, exercise_id: str) -> Draft:
        starters = all_exercises()[exercise_id].starters
        return self._draft(answer_path(self.home, exercise_id), starters)

    def example(self, lesson: Lesson, step: Step) -> Draft:
        """The learner's own copy of a step's code example."""
        return self._draft(example_path(self.home, lesson.id, step.id), lesson.example(step))

    def _draft(self, path: Path, starters: Mapping[str, str]) -> Draft:
        """Drafts outlive their screens, so text that could not be saved is still here."""
        return self._drafts.setdefault(path, Draft(path, starters))

    def answer_file(self, exercise_id: str) -> Path:
        """The saved answer's path, with the starter put there if it is missing. Raises OSError."""
        path = answer_path(self.home, exercise_id)
        if not path.exists():
            Draft(path, all_exercises()[exercise_id].starters).sync()
        return path

    def save_drafts(self) -> list[Draft]:
        """Save every edited draft, and return those that could not be saved."""
        for draft in list(self._drafts.values()):
            if draft.unsaved:
                with contextlib.suppress(OSError):
                    draft.sync()
        return [draft for draft in self._drafts.values() if draft.unsaved]
