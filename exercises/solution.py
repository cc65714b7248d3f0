"""The engine's own source for an exercise, as the learner is shown it."""

import inspect

from exercises.catalogue import Exercise


def solution_source(exercise: Exercise) -> str:
    parts = [inspect.getsource(part) for part in exercise.module("cases").SOLUTION]
    return "\n\n".join(parts).rstrip()
