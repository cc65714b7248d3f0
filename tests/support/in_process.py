"""Grades trusted answers in this process, which is quick enough to try many seeds."""

import warnings
from functools import cache

from coursekit.course.exercise import all_exercises
from coursekit.grading.reference import Reference


@cache
def reference(exercise_id, seed):
    return Reference(all_exercises()[exercise_id], seed)


def failing_groups(source, trials):
    names = {"print": lambda *_, **__: None}
    exec(source, names)

    def fails(trial):
        try:
            return trial.group.mismatch(trial.case.evaluate(names), trial.expected) is not None
        except Exception:
            return True

    with warnings.catch_warnings(action="ignore"):
        return {trial.group.id for trial in trials if fails(trial)}
