"""Finds an earlier answer that the learner could import into the one they are writing."""

from itertools import takewhile

from classroom.learner.home import answer_path
from classroom.learner.learner import Learner
from coursekit.course.exercise import all_exercises


def import_example(learner: Learner, exercise_id: str) -> str | None:
    """A line that imports from the nearest earlier exercise that they have passed."""
    earlier = takewhile(lambda each: each.id != exercise_id, all_exercises().values())
    done = learner.done()
    for exercise in reversed([each for each in earlier if each.id in done]):
        path = answer_path(learner.home, exercise.id)
        if path.stem.isidentifier() and path.exists() and (names := exercise.solution.names):
            return f"from {path.stem} import {names[-1]}"
    return None
