"""The model-written answers in each exercise's `answers` folder."""

import tomllib

from coursekit.course.exercise import all_exercises
from coursekit.grading.attempt import Attempt


def compared_exercises():
    """Those whose results are compared with a reference: all but the applied."""
    return {id: exercise for id, exercise in all_exercises().items() if not exercise.is_applied}


def folder(exercise_id):
    return all_exercises()[exercise_id].folder.path / "answers"


def correct_answers(exercise_id):
    return sorted(folder(exercise_id).glob("*.py"))


def slips(exercise_id):
    return tomllib.loads((folder(exercise_id) / "slips.toml").read_text())


def answer(exercise_id, style, *edits):
    """A correct answer, with each (old, new) edit made in it."""
    text = (folder(exercise_id) / f"{style}.py").read_text()
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new)
    return text


def check(sandbox, exercise_id, source):
    data = source.encode() if isinstance(source, str) else source
    path = folder(exercise_id) / "answer.py"
    return Attempt.check(sandbox, all_exercises()[exercise_id], data, path).verdict()
