"""A learner's progress and attempts."""

import json
from collections.abc import Sequence
from typing import Any

from classroom.learner.store import Statement, Store

_SECONDS = "CAST(strftime('%s', at) AS INTEGER)"


class Record(Store):
    def setting(self, key: str) -> str | None:
        return next(iter(self._column("SELECT value FROM settings WHERE key = ?", key)), None)

    def set_setting(self, key: str, value: str) -> None:
        self.write(("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value)))

    def done(self) -> set[str]:
        return set(self._column("SELECT item FROM progress WHERE done"))

    def started(self) -> set[str]:
        return set(self._column("SELECT item FROM progress"))

    def visit(self, item: str, step: str | None = None) -> None:
        self.write(
            ("INSERT OR REPLACE INTO settings VALUES ('place', ?)", (item,)),
            ("INSERT OR REPLACE INTO settings VALUES ('last_item', ?)", (item,)),
            _progress(item, "step", step),
        )

    def visit_aside(self, item: str, step: str | None = None) -> None:
        """For an optional item, which leaves the learner's place and what comes next alone."""
        self.write(_progress(item, "step", step))

    def step(self, lesson: str) -> str | None:
        return next(iter(self._column("SELECT step FROM progress WHERE item = ?", lesson)), None)

    def finish(self, item: str) -> None:
        self.write(_progress(item, "done", True))

    def hints_seen(self, exercise: str) -> int:
        return int(sum(self._column("SELECT hints FROM progress WHERE item = ?", exercise)))

    def set_hints_seen(self, exercise: str, count: int) -> None:
        self.write(_progress(exercise, "hints", count))

    def responses(self, lesson: str, step: str) -> list[int]:
        """The options chosen so far, oldest first."""
        query = "SELECT option FROM responses WHERE lesson = ? AND step = ? ORDER BY rowid"
        return self._column(query, lesson, step)

    def solved_questions(self, lesson: str) -> set[str]:
        return set(self._column("SELECT step FROM responses WHERE lesson = ? AND correct", lesson))

    def respond(
        self, lesson: str, step: str, option: int, correct: bool, typed: str | None = None
    ) -> None:
        query = "INSERT INTO responses (lesson, step, option, correct, typed) VALUES (?,?,?,?,?)"
        self.write((query, (lesson, step, option, correct, typed)))

    def last_typed(self, lesson: str, step: str) -> str:
        query = "SELECT typed FROM responses WHERE lesson = ? AND step = ? ORDER BY rowid DESC"
        return next(iter(self._column(query, lesson, step)), None) or ""

    def ask_for_solution(self, exercise: str) -> None:
        self.write(_progress(exercise, "asked_for_solution", True))

    def challenges_met(self, lab: str) -> set[str]:
        return set(self._column("SELECT challenge FROM challenges WHERE lab = ?", lab))

    def meet_challenge(self, lab: str, challenge: str) -> None:
        self.write(("INSERT OR IGNORE INTO challenges VALUES (?, ?)", (lab, challenge)))

    def add_attempt(self, exercise: str, status: str, mistakes: Sequence[str]) -> None:
        query = "INSERT INTO attempts (exercise, status, mistakes) VALUES (?, ?, ?)"
        self.write(
            (query, (exercise, status, json.dumps(list(mistakes)))),
            ("INSERT OR IGNORE INTO progress (item) VALUES (?)", (exercise,)),
            *([_progress(exercise, "done", True)] if status == "passed" else []),
        )

    def name_mistakes(self, exercise: str, mistakes: Sequence[str]) -> None:
        """For the last attempt, once the tutor has found them."""
        last = "SELECT max(rowid) FROM attempts WHERE exercise = ?"
        query = f"UPDATE attempts SET mistakes = ? WHERE rowid = ({last})"
        self.write((query, (json.dumps(list(mistakes)), exercise)))

    def add_review(self, card: str, seed: int, mode: str, correct: bool, at: float) -> None:
        # The time is given, so that a write which has to wait for the disk stores the same row.
        query = "INSERT INTO reviews VALUES (?, ?, ?, ?, datetime(?, 'unixepoch'))"
        self.write((query, (card, seed, mode, correct, int(at))))

    def reviews(self, until: float) -> list[tuple[int, str, str, int]]:
        """(time, card, mode, correct) for each answer given in practice."""
        return self._events("card, mode, correct = 1 FROM reviews", until)

    def lesson_answers(self, until: float) -> list[tuple[int, str, str, int]]:
        """(time, lesson, step, correct) for each answer given in a lesson."""
        return self._events("lesson, step, correct = 1 FROM responses", until)

    def diagnoses(self, until: float) -> list[tuple[int, str, str]]:
        """(time, exercise, mistake) for each mistake that the grader named."""
        mistakes = "json_each(CASE WHEN json_valid(mistakes) THEN mistakes ELSE '[]' END)"
        return self._events(f"exercise, value FROM attempts, {mistakes}", until)

    def _events(self, source: str, until: float) -> list[Any]:
        """In no order, with times in Unix seconds. A row with no readable time is left out."""
        query = f"SELECT {_SECONDS} AS seconds, {source} WHERE seconds BETWEEN 0 AND ?"
        return self.query(query, until).fetchall()

    def _column(self, query: str, *parameters: str) -> list[Any]:
        return [row[0] for row in self.query(query, *parameters)]


def _progress(item: str, column: str, value: object) -> Statement:
    return (
        f"INSERT INTO progress (item, {column}) VALUES (?, ?) "
        f"ON CONFLICT (item) DO UPDATE SET {column} = excluded.{column}",
        (item, value),
    )
