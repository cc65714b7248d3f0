"""One learner as the instructor sees them, read from their folder."""

import json
import time
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from classroom.learner.files import read_source
from classroom.learner.home import answer_path
from classroom.learner.merging import Tables, UnreadableRecordError, read_tables
from classroom.workshop.accounts import Account
from classroom.workshop.participant import feedback_path
from coursekit.course.contents import course
from coursekit.i18n import _
from coursekit.text import printable


@dataclass(frozen=True)
class Try:
    """A check of an exercise, or an answer to a question."""

    at: float
    right: bool
    mistakes: tuple[str, ...] = ()
    option: int | None = None
    typed: str | None = None


class Work:
    def __init__(self, home: Path) -> None:
        self.home, self.name = home, printable(Account(home).name)
        self.trouble: str | None = None
        try:
            tables: Tables = read_tables(home)
        except UnreadableRecordError as error:
            problem = _("The record of {name} cannot be read: {cause}.")
            tables, self.trouble = defaultdict(list), problem.format(name=self.name, cause=error)
        self.progress = {row["item"]: row for row in tables["progress"] if row["item"] in course()}
        self.done = {item for item, row in self.progress.items() if row["done"]}
        tries = defaultdict(list)
        for row in tables["attempts"]:
            mistakes = tuple(json.loads(row["mistakes"]))
            tries[row["exercise"]].append(
                Try(_seconds(row["at"]), row["status"] == "passed", mistakes)
            )
        for row in tables["responses"]:
            answer = Try(_seconds(row["at"]), bool(row["correct"]), (), row["option"], row["typed"])
            tries[f"{row['lesson']}/{row['step']}"].append(answer)
        self.tries: dict[str, list[Try]] = dict(tries)
        """Oldest first, by exercise ID or `lesson/step`."""

    def is_solved(self, place: str) -> bool:
        return place in self.done or any(one.right for one in self.tries.get(place, ()))

    def recent_misses(self, place: str, seconds: float) -> list[Try]:
        tries = [] if self.is_solved(place) else self.tries.get(place, [])
        return [one for one in tries if one.at > time.time() - seconds]

    def code(self, exercise_id: str) -> str:
        try:
            source = read_source(answer_path(self.home, exercise_id))
        except OSError:
            return ""
        return printable(source.decode(errors="replace"))

    def feedback(self, exercise_id: str) -> str:
        try:
            text = feedback_path(self.home, exercise_id).read_text("utf-8", "replace")
        except OSError:
            return ""
        return printable(text).replace("\n\n", "\n")


def _seconds(at: str) -> float:
    return datetime.fromisoformat(at).replace(tzinfo=UTC).timestamp()
