"""What must hold for each drill. Try one with `pytest -k ID`."""

import math
import re
from functools import cache

import pytest
from textual.geometry import Size

from classroom.practice.session import Trial
from coursekit.authoring import numeric
from coursekit.authoring.markup import Question
from coursekit.course.concepts import (
    all_lessons,
    concept_for_mistake,
    concepts,
    concepts_of,
    find_card,
)
from coursekit.course.exercise import all_exercises
from coursekit.i18n import LANGUAGES, set_language
from tests.support.drill_oracles import METRIC_FOR_A_JOB, ORACLES, Screen, numbers_in
from tui.render import typeset
from tui.widgets.step import lay_out

SEEDS = range(200)
JUDGEMENT = ("which-metric", "which-split", "read-reliability", "read-roc", "find-the-fault")
JUDGEMENT += ("read-losses", "find-leak", "read-interval")
JUDGEMENT += ("rare-report", "what-to-adjust")
ROOM = Size(78, 21)
ARITHMETIC = re.compile(
    r"(?:[:=] |is |are |scores )([−(\d][\d .+−×/()²]*) ([=≈]) (−?\d+(?:\.\d+)?)"
)


@cache
def problems(concept_id, language):
    set_language(language)
    return [concepts()[concept_id].problem(seed) for seed in SEEDS]


def test_the_twelve_lessons_have_drills_that_point_at_real_steps():
    assert all(len(concepts_of(lesson)) >= 3 for lesson in all_lessons()[:12])
    assert concepts().keys() == {*ORACLES, *JUDGEMENT}
    for concept in concepts().values():
        steps = {step.id: step for step in concept.lesson.steps}
        assert concept.step in steps
        for step_id in concept.questions:
            blocks = concept.lesson.blocks(steps[step_id])
            assert any(isinstance(b, Question) and b.is_numeric for b in blocks), step_id


def test_every_question_and_every_mistake_leads_to_a_card():
    for lesson in all_lessons():
        for step in lesson.steps:
            assert bool(find_card(f"{lesson.id}/{step.id}")) == step.has_question
    known = {(e.id, m.id) for e in all_exercises().values() for m in e.module("mistakes").MISTAKES}
    assert all(concept_for_mistake(*mistake) for mistake in known)
    for concept in concepts().values():
        for exercise, named in concept.mistakes.items():
            assert {(exercise, mistake) for mistake in named} <= known
            assert {concept_for_mistake(exercise, mistake) for mistake in named} == {concept}


@pytest.mark.parametrize("concept_id", ORACLES)
def test_the_answer_is_right_and_each_slip_is_told_apart(concept_id):
    for problem in problems(concept_id, "en"):
        options, truth = problem.question.options, round(ORACLES[concept_id](Screen(problem)), 8)
        assert len(options) >= 3
        assert options[0].correct
        answers = [(f"{truth:.6f}", 0), (f"{truth:.3g}".replace(".", ","), 0)][: 1 + (truth < 10)]
        for typed, meant in [*answers, *((option.text, n) for n, option in enumerate(options))]:
            met = [
                n for n, o in enumerate(options) if numeric.means(typed, o.text, problem.is_rough)
            ]
            assert met == [meant], (problem, typed)


@pytest.mark.parametrize("concept_id", ORACLES)
def test_the_solution_adds_up_and_ends_at_the_answer(concept_id):
    for problem in problems(concept_id, "en"):
        right = problem.question.options[0]
        assert right.explanation.endswith(f" {right.text}.")
        for working, sign, result in ARITHMETIC.findall(right.explanation):
            python = working.replace("−", "-").replace("×", "*").replace("²", "**2")
            (value,) = numbers_in(result)
            last_place = 10 ** -max(len(result.partition(".")[2]), 3)
            slack = 0.01 * abs(value) if sign == "≈" else 0.501 * last_place
            assert eval(python) == pytest.approx(value, abs=slack), working


@pytest.mark.parametrize("concept_id", ORACLES)
def test_a_right_answer_is_never_a_miss_however_it_is_rounded(concept_id):
    for seed, problem in enumerate(problems(concept_id, "en")[:40]):
        truth, results = ORACLES[concept_id](Screen(problem)), []
        for typed in (f"{truth:.{places}f}" for places in range(1, 6)):
            trial = Trial(concepts()[concept_id], seed, results.append)
            trial.typed = typed if float(typed) else f"{truth:.6f}"
            trial.submit()
        assert set(results) == {True}, problem


@pytest.mark.parametrize(
    ("concept_id", "words", "slip"),
    [
        ("odds-ratio", "times one year's", lambda s: s.asked[0] * math.exp(s.told[0])),
        ("posterior", "leaves out the priors", lambda s: s.rows[1, 0] / s.rows[1].sum()),
        ("precision", "is the recall", lambda s: s.rows[1, 1] / s.rows[1].sum()),
        ("auc", "the negative wins", lambda s: 1 - ORACLES["auc"](s)),
        ("variance", "n − 1", lambda s: ORACLES["variance"](s) / (1 - 1 / len(s.told))),
        (
            "odds-table",
            "risk ratio",
            lambda s: math.prod((s.rows[:, 0] / s.rows.sum(1)) ** [1, -1]),
        ),
    ],
)
def test_a_classic_slip_is_named(concept_id, words, slip):
    for problem in problems(concept_id, "en"):
        typed = f"{slip(Screen(problem)):.6f}"
        (met,) = (o for o in problem.question.options if numeric.means(typed, o.text))
        assert words in met.explanation


def test_each_job_gets_its_metric():
    for problem in problems("which-metric", "en"):
        wanted = [name for cue, name in METRIC_FOR_A_JOB.items() if re.search(cue, problem.story)]
        assert [option.text for option in problem.question.options if option.correct] == wanted


def test_accuracy_is_never_wrong_where_errors_cost_the_same():
    same_cost = "costs the same|as much as missing|neither error is worse|equally unwelcome"
    stories = [p for p in problems("which-metric", "en") if re.search(same_cost, p.story)]
    assert any("in 1000" in problem.story for problem in stories)
    for problem in stories:
        assert [o.text for o in problem.question.options if o.correct] == ["Accuracy"]


@pytest.mark.parametrize("concept_id", concepts())
def test_problems_are_fresh_friendly_and_the_same_in_spanish(concept_id):
    def figures(problem):
        texts = [problem.story, problem.question.prompt]
        texts += [f"{option.text} {option.explanation}" for option in problem.question.options]
        assert not re.search(r"[{}]|\bnan\b|\binf\b|\de-", " ".join(texts))
        return [sorted(numbers_in(text)) for text in texts]

    english, spanish = (problems(concept_id, code) for code in LANGUAGES)
    assert len(set(english)) >= 60
    assert spanish[0] != english[0]
    for ours, theirs in zip(english, spanish, strict=True):
        assert figures(ours) == figures(theirs)
        assert all(round(n, 2) == n for n in numbers_in(ours.story + ours.question.prompt))


@pytest.mark.parametrize("concept_id", concepts())
def test_the_longest_problem_fits_80_by_24_with_any_answer(concept_id, language):
    every = problems(concept_id, language)
    trial = Trial(concepts()[concept_id], max(SEEDS, key=lambda n: len(str(every[n]))), print)
    for number, option in sorted(enumerate(trial.question.options), key=lambda o: o[1].correct):
        if trial.question.is_numeric:
            trial.typed = option.text
            trial.submit()
        trial.choose(number)
        assert trial.explained == number
        lines = lay_out(trial, typeset.BLANK, ROOM).lines
        assert len(lines) <= ROOM.height
        assert max(line.cell_length for line in lines) <= ROOM.width
        assert not re.search(r"…|\*|--", "".join(line.text for line in lines))
