"""What must hold for each exercise. Try one with `pytest -k ID`."""

import re

import numpy as np
import pytest

from coursekit.compare import Tolerance, mismatch
from coursekit.course.contents import course, find_step
from coursekit.course.exercise import all_exercises
from coursekit.grading.judge import judge
from coursekit.grading.reference import Reference, reference_for
from coursekit.i18n import LANGUAGES, set_language
from coursekit.sandbox.case import plain
from coursekit.sandbox.job import Job
from tests.support.answers import answer, check, correct_answers, slips

SEEDS = range(8)


@pytest.fixture(params=all_exercises())
def exercise(request):
    return all_exercises()[request.param]


def test_three_styles_pass_on_many_seeds(sandbox, exercise):
    paths = correct_answers(exercise.id)
    assert len(paths) >= 3
    for seed in SEEDS:
        reference = Reference(exercise, seed)
        for path in paths:
            job = Job(path.read_bytes(), str(path), reference.cases)
            verdict = judge(reference, job, sandbox.start(job).wait())
            assert verdict.status == "passed", (seed, path.name, verdict.message)


def test_each_mistake_is_named_in_both_languages(sandbox, exercise):
    reference = reference_for(exercise)
    assert set(slips(exercise.id)) == {mistake.id for mistake in reference.mistakes}
    for name, slip in slips(exercise.id).items():
        source = answer(exercise.id, slip["answer"], *slip["edits"])
        job = Job(source.encode(), "/answer.py", reference.cases)
        outcome = sandbox.start(job).wait()
        for code in LANGUAGES:
            set_language(code)
            verdict = judge(reference, job, outcome)
            assert verdict.status in ("failed", "error"), name
            named = {mistake.id for mistake in verdict.mistakes}
            assert named == {name, *slip.get("also", [])}, (name, verdict.message)
            assert exercise.text.mistakes[name] in verdict.message
            assert verdict.example.yours != verdict.example.expected
            assert len(" ".join(verdict.example.inputs)) <= 260, f"{name}: too big to work by hand"


def test_the_starter_fails_at_a_gap(sandbox, exercise, language):
    starter = exercise.text.starter
    verdict = check(sandbox, exercise.id, starter)
    assert verdict.status == "failed"
    assert starter.splitlines()[verdict.line - 1].strip() == "raise NotImplementedError"
    assert max(map(len, starter.splitlines())) <= 75, "must fit the editor at 80 columns"


def test_a_stub_fails_and_is_not_diagnosed(sandbox, exercise):
    for stub in ("return 0", "return 0.5", "return 1", "return None", "return 0, 0", "1 / 0"):
        source = exercise.text.starter.replace("raise NotImplementedError", stub)
        verdict = check(sandbox, exercise.id, source)
        assert (verdict.status != "passed", verdict.mistakes) == (True, ()), stub


def test_the_examples_in_the_task_are_true(exercise, language):
    scope = {**vars(reference_for(exercise).module), "np": np}
    examples = re.findall(r"```python\n(.*?)\n```", exercise.text.task, re.S)
    assert "  # " in "".join(examples)
    for line in "\n".join(examples).splitlines():
        code, _, claimed = line.partition("  # ")
        if claimed:
            actual, expected = plain(eval(code, scope)), plain(eval(claimed))
            assert mismatch(actual, expected, Tolerance(5e-4, 5e-5)) is None, (line, actual)
        else:
            exec(code, scope)


def test_it_has_all_its_words_and_links(exercise, language):
    reference, text = reference_for(exercise), exercise.text
    assert exercise.id in course()
    assert list(text.groups) == [group.id for group in reference.groups]
    assert set(text.mistakes) == {mistake.id for mistake in reference.mistakes}
    assert len(text.hints) == 3
    assert text.why
    for mistake in reference.mistakes:
        item, position = find_step(mistake.lesson_step)
        assert f"{item.id}/{item.lesson.steps[position].id}" == mistake.lesson_step


def test_every_picture_says_what_it_shows(language):
    for exercise in all_exercises().values():
        assert exercise.has_picture == hasattr(exercise.module("cases"), "PICTURE"), exercise.id
