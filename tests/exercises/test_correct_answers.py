import re

import numpy as np
import pytest

from exercises.catalogue import all_exercises
from exercises.grading.judge import judge
from exercises.grading.reference import Reference
from exercises.sandbox.job import Job
from tests.support.answers import answer, check, correct_answers

EXERCISES = list(all_exercises())


@pytest.mark.parametrize("exercise_id", EXERCISES)
def test_three_styles_pass_on_many_seeds(sandbox, exercise_id):
    paths = correct_answers(exercise_id)
    assert len(paths) >= 3
    for seed in range(12):
        reference = Reference(all_exercises()[exercise_id], seed)
        for path in paths:
            job = Job(path.read_bytes(), str(path), reference.cases)
            verdict = judge(reference, job, sandbox.start(job).wait())
            assert verdict.status == "passed", (seed, path.name, verdict.message)
            assert all(mark.passed for mark in verdict.marks)


@pytest.mark.parametrize("smoothing", ["1e-8", "1e-30", "1e-8 * X.var(axis=0).max()"])
def test_any_allowed_smoothing_passes(sandbox, smoothing):
    source = answer("gaussian-nb", "vectorised", ("1e-9", smoothing))
    assert check(sandbox, "gaussian-nb", source).status == "passed"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("    ", "\t").encode(),
        lambda text: text.replace("delta", "año").encode(),
        lambda text: ("# coding: latin-1\n" + text.replace("delta", "año")).encode("latin-1"),
        lambda text: text.rstrip().encode(),
    ],
)
def test_a_file_runs_as_python_would_run_it(sandbox, saved):
    assert check(sandbox, "odds-ratio", saved(answer("odds-ratio", "with_math"))).status == "passed"


@pytest.mark.parametrize("exercise_id", EXERCISES)
def test_the_starter_fails_at_its_first_gap(sandbox, exercise_id, language):
    starter = all_exercises()[exercise_id].text.starter
    verdict = check(sandbox, exercise_id, starter)
    assert verdict.status == "failed"
    assert starter.splitlines()[verdict.line - 1].strip() == "raise NotImplementedError"
    assert max(map(len, starter.splitlines())) <= 75, "must fit the editor at 80 columns"


@pytest.mark.parametrize("exercise_id", EXERCISES)
def test_the_examples_in_the_task_are_true(exercise_id, language):
    exercise = all_exercises()[exercise_id]
    scope = {**vars(Reference(exercise).module), "np": np}
    examples = re.findall(r"```python\n(.*?)\n```", exercise.text.task, re.S)
    assert examples
    for line in "\n".join(examples).splitlines():
        code, _, claimed = line.partition("  # ")
        if claimed:
            assert eval(code, scope) == pytest.approx(np.array(eval(claimed)), abs=5e-5)
        else:
            exec(code, scope)


@pytest.mark.parametrize("exercise_id", EXERCISES)
def test_every_group_and_mistake_has_its_words(exercise_id, language):
    exercise = all_exercises()[exercise_id]
    reference = Reference(exercise)
    assert list(exercise.text.groups) == [group.id for group in reference.groups]
    assert set(exercise.text.mistakes) == {mistake.id for mistake in reference.mistakes}
    assert len(exercise.text.hints) == 3
