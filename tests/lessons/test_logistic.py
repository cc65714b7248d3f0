"""The logistic lesson's published figures, and the claims that it makes in words."""

import re
from itertools import islice, product

import numpy as np
import pytest
from sklearn import linear_model

from coursekit.authoring.labs import LabState
from engine import logistic
from engine.logistic import gradient_descent
from exercises.logistic_fit.cases import decision_regions
from lessons.logistic import figures, pictures
from lessons.logistic.lab import IRISES, NEWTON, PROBLEMS, RATES, LogisticLab
from lessons.logistic.problems import MOST_STEPS, clouds, students
from tests.support.lessons import blocks


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("model", "0.881 0.119"),
        ("logit", "1.099"),
        ("likelihood", "0.36"),
        ("decide", "0.063 0.315 2.417"),
        ("library", "0.057 0.273 2.214 0.063 0.315 2.417"),
    ],
)
def test_the_figures_are_shown(step, expected, language):
    shown = re.findall(r"\d+\.\d+", repr(blocks(f"logistic/{step}")))
    assert set(expected.split()) <= set(shown)


def test_the_wild_rate_jumps_and_never_lands():
    data = students()
    losses = data.losses(data.path(figures.ZEROS, figures.WILD_RATE))
    assert np.mean(np.array(losses) > losses[0]) > 0.5
    late = islice(gradient_descent(data.objective, figures.ZEROS, figures.WILD_RATE), 2000, 2020)
    assert max(data.losses(list(late))) > data.lowest_loss + 0.1


def test_newton_needs_a_handful_of_steps_and_descent_hundreds():
    values = dict(figures.values())
    assert round(values["newton_4"], 3) == round(values["lowest"], 3) < values["newton_1"]
    assert values["descent_steps"] > 500


def test_separated_students_drive_the_slope_up_at_every_step():
    slopes = [beta[1] for beta in students(figures.SEPARATED).path(figures.ZEROS, None)[:20]]
    assert min(np.diff(slopes)) > 0.5


def test_a_huge_penalty_predicts_the_share_of_class_1():
    data = students(passed=(0, 0, 0, 0, 0, 1, 0, 1), l2=1e9)
    assert pictures.chance(data.best) == pytest.approx(0.25)


def test_scikit_learn_gives_a_tie_to_class_0():
    model = linear_model.LogisticRegression().fit([[-1], [1]], [0, 1])
    model.intercept_[:] = 0
    assert model.predict([[0]]) == 0


@pytest.mark.parametrize("position", range(len(PROBLEMS)))
def test_newton_reaches_the_bottom_from_every_corner_of_the_lab(position):
    data = PROBLEMS[position]()
    assert data.has_no_bottom == (position == IRISES) == (data.lowest_loss < 0.001)
    for start in product((-4, 0, 4), repeat=3):
        loss = data.objective.loss(data.path(start, RATES[NEWTON])[MOST_STEPS])
        assert loss == pytest.approx(data.lowest_loss, abs=1e-6), start


def test_following_the_labs_advice_meets_the_first_challenge():
    state = LabState(LogisticLab())
    sliders = {slider.label[-2:]: slider for slider in state.controls[:3]}
    for _ in range(60):
        if state.lab.challenges()[0].is_met(state.settings):
            return
        way, name = re.search(r"so (raise|lower) (β.)", state.view().sentence).groups()
        state.move(sliders[name], 1 if way == "raise" else -1)
    pytest.fail("the advice goes round in circles")


def test_the_fit_exercise_pictures_nearly_the_published_model():
    case = decision_regions().case
    best = logistic.logistic_proba(case.inputs["X_new"], clouds(l2=1).best)
    assert np.array(case.evaluate(vars(logistic))) == pytest.approx(best, abs=0.01)
