"""The slowest diagnosis: a mistake that nobody foresaw, so that every known pair is tried."""

import statistics
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.responses import learner_at
from benchmarks.timing import Row, ms, seconds
from coursekit.course.exercise import Exercise
from coursekit.grading.diagnosis import diagnose
from coursekit.grading.reference import Reference
from coursekit.sandbox.job import Result
from tests.support.answers import answer, compared_exercises
from tests.support.terminal import CTRL_R

_TARGET = "target: 200 ms"
_PRIOR = "np.log(self.prior)"
# Edits to `gaussian-nb`, which has the most known mistakes, and what the verdict then says.
WRONG_ANSWERS = {
    "two mistakes, both named": ("rows.var(axis=0)", "rows.std(axis=0, ddof=1)", "Two things"),
    "an unknown mistake": (_PRIOR, f"1.37 * {_PRIOR}", "different result"),
    "one that shows only with 1,000 features": (
        _PRIOR,
        f"{_PRIOR} * (1.37 if X.shape[1] > 99 else 1)",
        "different result",
    ),
}


def rows(home: Path) -> Iterator[Row]:
    slowest = {id: max(_each_group(exercise)) for id, exercise in compared_exercises().items()}
    first, second = sorted(slowest, key=slowest.__getitem__, reverse=True)[:2]
    figures = f"`{first}`: {ms(slowest[first])}; next, `{second}`: {ms(slowest[second])}"
    yield Row(f"The search alone, worst group of all {len(slowest)} exercises", figures, _TARGET)
    for name, (old, new, wanted) in WRONG_ANSWERS.items():
        source = answer("gaussian-nb", "vectorised", (old, new))
        taken = statistics.median(_first_check(source, wanted) for _ in range(3))
        yield Row(f"First in-app diagnosis of `gaussian-nb`, {name}", ms(taken), _TARGET)


def _each_group(exercise: Exercise) -> Iterator[float]:
    """The search, for an answer that is wrong on one group's last case and nowhere else."""
    for position, group in enumerate(Reference(exercise).groups):
        if group.form_only:
            continue
        reference = Reference(exercise)  # Nothing is remembered about a new one.
        last_case = reference.groups[position].cases[-1]
        failure = next(trial for trial in reference.trials if trial.case is last_case)
        results = [
            Result(_spoilt(trial.expected) if trial is failure else trial.expected)
            for trial in reference.trials
        ]
        yield seconds(partial(diagnose, reference, results, failure))


def _spoilt(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_spoilt, value))
    return value + "?" if isinstance(value, str) else 1.37 * value + 0.0123


def _first_check(source: str, wanted: str) -> float:
    with learner_at("gaussian-nb", answer=source) as terminal:
        start = time.perf_counter()
        terminal.send(CTRL_R)
        return terminal.arrival_of(wanted) - start
