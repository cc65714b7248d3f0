"""One learner as the instructor sees them, read from their folder."""

import json
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from classroom.files import read_source
from classroom.home import answer_path
from classroom.merging import tables_of
from classroom.record import Record
from classroom.workshop.accounts import Account
from classroom.workshop.seat import feedback_path
from exercises.text import printable
from lessons.course import course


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
        with closing(Record(home, is_owner=False)) as record:
            tables = tables_of(record)
            self.trouble = record.trouble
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
            return printable(feedback_path(self.home, exercise_id).read_text("utf-8", "replace"))
        except OSError:
            return ""


def _seconds(at: str) -> float:
    return datetime.fromisoformat(at).replace(tzinfo=UTC).timestamp()
