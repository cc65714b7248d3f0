"""A picture never suggests that failing code agrees with the reference."""

from pathlib import Path

import pytest

from coursekit.course.exercise import all_exercises
from coursekit.grading.picture import Drawing
from tests.support.answers import answer, correct_answers, slips

WITH_PICTURES = [exercise.id for exercise in all_exercises().values() if exercise.has_picture]
AGREEMENT = ("same class", "Where your code is right")


def caption(sandbox, exercise_id, source):
    exercise = all_exercises()[exercise_id]
    return Drawing(sandbox, exercise, source.encode(), Path("/answer.py")).comparison().caption


def slipped(exercise_id, name):
    slip = slips(exercise_id)[name]
    return answer(exercise_id, slip["answer"], *slip["edits"])


@pytest.mark.parametrize("exercise_id", WITH_PICTURES)
def test_only_right_code_is_said_to_agree(sandbox, exercise_id):
    right = caption(sandbox, exercise_id, correct_answers(exercise_id)[0].read_text())
    assert any(words in right for words in AGREEMENT)
    for name in list(slips(exercise_id))[::6]:
        wrong = caption(sandbox, exercise_id, slipped(exercise_id, name))
        assert not any(words in wrong for words in AGREEMENT), name


def test_the_regions_of_logistic_fit_are_those_of_its_predict(sandbox):
    said = caption(sandbox, "logistic-fit", slipped("logistic-fit", "score-against-a-half"))
    assert said.startswith("Your code fails the check, at “predict”. The two give different")


@pytest.mark.parametrize(
    ("exercise_id", "name", "group"),
    [("gaussian-nb", "priors-kept", "refit"), ("sigmoid", "integer-output", "integers")],
)
def test_a_fault_that_the_plot_hides_is_still_told(sandbox, exercise_id, name, group):
    said = caption(sandbox, exercise_id, slipped(exercise_id, name))
    assert said == f"Your code fails the check, at “{group}”. This plot may not show why."
