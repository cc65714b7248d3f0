"""Nothing that a learner is shown solves an exercise that they have still to do."""

import re
from contextlib import suppress
from inspect import isclass, isfunction

import numpy as np
import pytest

from classroom.learner.home import answer_path
from coursekit.course.exercise import all_exercises
from coursekit.grading.reference import reference_for
from coursekit.i18n import LANGUAGES
from coursekit.sandbox.supplied import names_with
from tests.support.answers import check, compared_exercises

EXERCISES = list(compared_exercises().values())
OLD_STARTER = '''import numpy as np


def precision_recall(y_true, y_pred):
    """Ready to use. Returns (precision, recall)."""
    tp = int(np.sum((y_true == 1) & (y_pred == 1)))
    if tp == 0:
        return 0.0, 0.0
    return tp / int(np.sum(y_pred)), tp / int(np.sum(y_true))


def f_beta(y_true, y_pred, beta):
    """The F-beta score, or 0 if there are no true positives."""
    raise NotImplementedError


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([1, 0, 1, 0, 0, 1, 1, 0, 1, 0])
    y_pred = np.array([1, 0, 0, 0, 1, 1, 0, 0, 1, 0])
    for beta in (0.5, 1, 2):
        print(beta, f_beta(y_true, y_pred, beta))
'''


def defined_by(source, exercise):
    names = {"__name__": "shown", **names_with(exercise.supplied.steps)}
    exec(source, names)
    return [value for value in names.values() if isfunction(value) or isclass(value)]


def solves(candidate, name, exercise):
    """Whether it passes every case that calls this name, whatever its own name is."""
    reference = reference_for(exercise)
    trials = [t for t in reference.trials if re.search(rf"\b{name}\(", t.case.code)]
    if not trials:  # A function that is given, and not graded.
        return False
    names = {**vars(reference.module), name: candidate}
    with suppress(Exception), np.errstate(all="ignore"):
        return not any(t.group.mismatch(t.case.evaluate(names), t.expected) for t in trials)
    return False


def solved_by(source, exercise, among):
    return [
        other.id
        for candidate in defined_by(source, exercise)
        for other in among
        for name in other.solution.names
        if solves(candidate, name, other)
    ]


def test_the_search_finds_a_leak():
    assert solved_by(OLD_STARTER, all_exercises()["f-beta"], EXERCISES) == ["precision-recall"]


def test_an_untouched_starter_of_the_last_release_is_replaced(learner, home):
    path = answer_path(home, "f-beta")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(OLD_STARTER)
    assert learner.answer_file("f-beta") == path
    assert path.read_text() == all_exercises()["f-beta"].text.starter
    assert not any(b"Ready to use" in file.read_bytes() for file in home.rglob("*.py"))


def test_an_answer_written_in_that_starter_still_passes(sandbox):
    body = """p, r = precision_recall(y_true, y_pred)
    return p and (1 + beta**2) * p * r / (beta**2 * p + r)"""
    source = OLD_STARTER.replace("raise NotImplementedError", body)
    assert check(sandbox, "f-beta", source).status == "passed"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("exercise", EXERCISES, ids=compared_exercises())
def test_no_starter_solves_anything_and_no_solution_a_later_exercise(exercise):
    later = EXERCISES[EXERCISES.index(exercise) + 1 :]
    assert solved_by(exercise.text.starter, exercise, EXERCISES) == []
    assert set(solved_by(exercise.text.solution, exercise, [exercise, *later])) == {exercise.id}


def working_lines(exercise):
    """What the solution computes, without spaces. Short lines and bare calls prove nothing."""
    lines = set(exercise.text.solution.splitlines()) - set(exercise.text.starter.splitlines())
    code = (re.sub(r"^\s*(\w[\w, ]* =|return) |\s|#.*", "", line) for line in lines)
    return {line for line in code if len(line) >= 25 and not re.fullmatch(r"\w+\([\w,]*\)", line)}


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_task_hint_or_starter_quotes_a_solution_still_to_come(code):
    lines = {exercise: working_lines(exercise) for exercise in EXERCISES}
    for position, exercise in enumerate(EXERCISES):
        text = exercise.text_in(code)
        prose = re.sub(r"\s", "", " ".join([text.task, text.why, *text.hints]))
        starter = re.sub(r"\s", "", text.starter)
        for other in EXERCISES:
            shown = starter + prose if other in EXERCISES[position + 1 :] else starter
            assert [line for line in lines[other] if line in shown] == [], (exercise.id, other.id)


def test_only_earlier_steps_are_supplied():
    earlier = set()
    for exercise in EXERCISES:
        assert {step.name for step in exercise.supplied.steps} <= earlier, exercise.id
        earlier |= set(exercise.solution.names)
