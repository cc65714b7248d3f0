"""The first run of code that needs scikit-learn, after its page has been read."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.responses import learner_at
from benchmarks.timing import Row, seconds, versus
from classroom.learner.record import Record
from coursekit.authoring.markup import Step
from coursekit.course.contents import Kind, Lesson, course
from coursekit.course.exercise import Exercise, all_exercises
from coursekit.grading.reference import reference_for
from tests.support.answers import correct_answers
from tests.support.terminal import CTRL_R, Terminal

READING_SECONDS = 1
"""After the pause that follows every launch."""
_SAME_CASES = """
import pickle
from coursekit.sandbox.supplied import names_with
tables, cases = pickle.load(open("cases.pickle", "rb"))
names = {"__name__": "answer", **names_with((), tables)}
exec(open("answer.py").read(), names)
for case in set(cases):
    case.evaluate(names)
"""


def rows(home: Path) -> Iterator[Row]:
    lessons = [item.lesson for item in course().values() if item.kind is Kind.LESSON]
    examples = {
        f"{lesson.id}/{step.id}": _example(home, lesson, step)
        for lesson in lessons
        for step in lesson.steps
        if "sklearn" in lesson.example(step).get("en", "")
    }
    yield from _middle_and_worst("The first run of each of {} scikit-learn examples", examples)
    applied = {id: _check(home, each) for id, each in all_exercises().items() if each.is_applied}
    yield from _middle_and_worst("The first check of each of {} applied exercises", applied)


def _middle_and_worst(what: str, times: dict[str, tuple[float, float]]) -> Iterator[Row]:
    ranked = sorted(times, key=lambda name: times[name][0] / times[name][1])
    for label, name in (
        (f"{what.format(len(times))}: the middle one", ranked[len(ranked) // 2]),
        ("The worst of those", ranked[-1]),
    ):
        yield versus(f"{label}, `{name}`", times[name][0], "`python`", times[name][1])


def _example(home: Path, lesson: Lesson, step: Step) -> tuple[float, float]:
    def go_there(learners_home: Path) -> None:
        with closing(Record(learners_home)) as record:
            record.visit(lesson.id, step.id)

    with learner_at(lesson.id, prepare=go_there) as terminal:
        ours = _after_reading(terminal, "finished")
    return ours, _python(home, lesson.example(step)["en"])


def _check(home: Path, exercise: Exercise) -> tuple[float, float]:
    source = correct_answers(exercise.id)[0].read_text()
    with learner_at(exercise.id, answer=source) as terminal:
        ours = _after_reading(terminal, "Correct")
    cases = reference_for(exercise).confirming(source.encode()).cases
    (home / "cases.pickle").write_bytes(pickle.dumps((exercise.supplied.tables, cases)))
    (home / "answer.py").write_text(source)
    return ours, _python(home, _SAME_CASES)


def _after_reading(terminal: Terminal, wanted: str) -> float:
    terminal.settle(READING_SECONDS)
    start = time.perf_counter()
    terminal.send(CTRL_R)
    return terminal.arrival_of(wanted) - start


def _python(home: Path, code: str) -> float:
    (home / "file.py").write_text(code)
    command, threads = [sys.executable, "file.py"], {"OPENBLAS_NUM_THREADS": "1"}
    run = partial(subprocess.run, cwd=home, env=os.environ | threads, capture_output=True)
    return seconds(partial(run, command, check=True))
