"""Model-written answers, each a learner's whole file."""

from pathlib import Path

from exercises.catalogue import all_exercises
from exercises.grading.attempt import Attempt

FOLDER = Path(__file__).parents[1] / "exercises" / "answers"


def correct_answers(exercise_id):
    return sorted((FOLDER / exercise_id.replace("-", "_")).glob("*.py"))


def answer(exercise_id, style, *edits):
    """A correct answer, with each (old, new) edit made in it."""
    text = (FOLDER / exercise_id.replace("-", "_") / f"{style}.py").read_text()
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


def check(sandbox, exercise_id, source):
    data = source.encode() if isinstance(source, str) else source
    exercise = all_exercises()[exercise_id]
    return Attempt.check(sandbox, exercise, data, FOLDER / "answer.py").verdict()
