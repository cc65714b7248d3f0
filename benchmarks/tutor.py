"""How often the tutor is right, and how long it takes, on answers that it was not tuned to.

`python -m benchmarks.tutor` prints each verdict beside the faults, for judging the causes.
"""

import statistics
import time
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.timing import Row, ms
from coursekit.course.exercise import all_exercises
from coursekit.grading.attempt import Attempt
from coursekit.grading.verdict import Status, Verdict
from coursekit.sandbox.client import Sandbox
from coursekit.tutor.tutor import Tutor

ANSWERS = Path(__file__).with_name("beginner_answers.toml")


class Diagnosis(NamedTuple):
    answer: dict[str, Any]
    verdict: Verdict
    seconds: float

    @property
    def lines(self) -> str:
        given = {line.number for line in self.verdict.lines}
        faulty = {line for fault in self.answer["faults"] for line in fault["lines"]}
        return "true" if given & faulty else "false" if given else "none"


def diagnoses() -> Iterator[Diagnosis]:
    with Sandbox() as sandbox:
        for answer in tomllib.loads(ANSWERS.read_text("utf-8"))["answer"]:
            exercise, source = all_exercises()[answer["exercise"]], answer["source"].encode()
            check = Attempt.check(sandbox, exercise, source, Path("/answer.py"))
            check.finish()
            start = time.perf_counter()
            yield Diagnosis(answer, Tutor(check).look(), time.perf_counter() - start)


def rows(home: Path) -> Iterator[Row]:
    found = list(diagnoses())
    wrong = [one for one in found if one.answer["faults"]]
    passed = Counter(
        bool(one.answer["faults"]) for one in found if one.verdict.status is Status.PASSED
    )
    figures = f"{passed[False]} of {len(found) - len(wrong)}; {passed[True]} of {len(wrong)}"
    yield Row("Right answers passed; wrong answers passed", figures, "target: all; none")
    lines = Counter(one.lines for one in wrong)
    figures = "; ".join(f"{lines[kind] / len(wrong):.1%}" for kind in ("true", "false", "none"))
    yield Row("A true line; only false lines; no line", figures, "target: 80%; 2%")
    seconds = [one.seconds for one in wrong]
    figures = f"{ms(statistics.median(seconds))}; {ms(max(seconds))}"
    yield Row("From the marks to the full diagnosis: median; worst", figures, "target: 0.5 s; 2 s")


if __name__ == "__main__":
    for number, one in enumerate(diagnoses()):
        if one.answer["faults"] or one.verdict.status is not Status.PASSED:
            print(
                f"\n## {number} {one.answer['exercise']}: {one.verdict.status}, lines {one.lines}"
            )
            for fault in one.answer["faults"]:
                print("fault", fault["lines"], fault["what"])
            print(one.verdict.summary)
