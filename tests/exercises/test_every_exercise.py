"""What must hold for each exercise. Try one with `pytest -k ID`."""

import re
from pathlib import Path

import numpy as np
import pytest

from coursekit.course.contents import course, find_step
from coursekit.course.exercise import all_exercises
from coursekit.grading.attempt import Attempt
from coursekit.grading.judge import judge
from coursekit.grading.reference import Reference, reference_for
from coursekit.i18n import LANGUAGES, set_language
from coursekit.sandbox.job import Job
from coursekit.validation.exercise import exercise_problems
from tests.support.answers import answer, check, compared_exercises, correct_answers, slips

SEEDS = range(5)


@pytest.fixture(params=compared_exercises())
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


def test_a_stub_fails_and_is_not_diagnosed(sandbox, exercise):
    for stub in ("return 0", "return 0.5", "return 1", "return None", "return 0, 0", "1 / 0"):
        source = exercise.text.starter.replace("raise NotImplementedError", stub)
        verdict = check(sandbox, exercise.id, source)
        assert (verdict.status != "passed", verdict.mistakes) == (True, ()), stub


def test_it_validates(sandbox, exercise):
    assert list(map(str, exercise_problems(exercise, sandbox))) == []


def test_the_solution_passes_on_many_seeds(exercise):
    names = vars(exercise.run_solution())
    for seed in SEEDS:
        for trial in Reference(exercise, seed).trials:
            with np.errstate(over="ignore"):
                value = trial.case.evaluate(names)
            assert not trial.group.mismatch(value, trial.expected), (seed, trial.group.id)


def test_the_solution_is_shown_in_each_language_and_runs(sandbox, exercise):
    comments = exercise.folder.page("es").about["comments"]
    english = re.findall(r'(?:^ *# +|""")(?!from )(.+?)(?:"""|$)', exercise.solution.source, re.M)
    assert set(english) <= set(comments)
    for code in LANGUAGES:
        shown = exercise.text_in(code).solution
        assert check(sandbox, exercise.id, shown).status == "passed"
        assert max(map(len, shown.splitlines())) <= 75
    assert not any(phrase in exercise.text_in("es").solution for phrase in english)
    program = exercise.solution.answer.encode()
    verdict = Attempt.run(sandbox, program, Path("/answer.py"), exercise.supplied).verdict()
    assert (verdict.status, bool(verdict.output)) == ("passed", True), verdict.message


def test_it_has_all_its_words_and_links(exercise, language):
    reference, text = reference_for(exercise), exercise.text
    assert exercise.id in course()
    written, english = (exercise.folder.page(code).about for code in (language, "en"))
    assert set(written) - {"comments"} == set(english) >= {"summary", "why", "stages"}
    assert list(written["groups"]) == [group.id for group in reference.groups]
    assert set(written["mistakes"]) == {mistake.id for mistake in reference.mistakes}
    assert list(written["stages"]) == list(english["stages"])
    assert len(text.hints) == 3
    assert text.hint_topics == exercise.text_in("en").hint_topics
    assert "  # " in text.task, "needs an example"
    for mistake in reference.mistakes:
        item, position = find_step(mistake.lesson_step)
        assert f"{item.id}/{item.lesson.steps[position].id}" == mistake.lesson_step
