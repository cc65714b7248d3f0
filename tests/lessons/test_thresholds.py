"""The figures and claims of the confusion and thresholds lessons, and of their labs."""

import re

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression

from coursekit.authoring.labs import LabState
from coursekit.authoring.markup import Question
from coursekit.course.contents import course
from engine.thresholds import best_threshold
from lessons._shared.samples import MALIGNANT, payments, ten_cases, tumours
from lessons._shared.sweep import GRID
from lessons.confusion import figures as confusion
from lessons.confusion.lab import screen
from lessons.thresholds import figures as thresholds
from lessons.thresholds.lab import Data
from tests.support.lessons import blocks


def winning_thresholds(position, **changes):
    state = LabState(course()["threshold-lab"].lesson.make_lab())
    is_met = state.lab.challenges()[position].is_met
    return [t for t in GRID.tolist() if is_met(state.settings | changes | {"threshold": t})]


@pytest.mark.parametrize(
    ("address", "figures"),
    [
        ("confusion/accuracy", "0.95 0.93"),
        ("confusion/prevalence", "400 6284 0.40 0.06"),
        ("confusion/f-beta", "0.533 0.667 0.444"),
        ("confusion/positive-class", "0.533 0.962"),
        ("thresholds/raise", "0.667 1.000 0.800 0.857 0.923 0.727"),
        ("thresholds/cost", "8 12 56 27 2"),
    ],
)
def test_lessons_show_the_published_figures(address, figures, language):
    assert set(figures.split()) <= set(re.findall(r"\d+(?:\.\d+)?", repr(blocks(address))))


def test_the_typed_answers_are_what_the_engine_gives():
    clinic, cut, ten = dict(confusion.values()), dict(thresholds.values()), ten_cases()
    for address, value in {
        "confusion/matrix": clinic["mail_fp"],
        "confusion/accuracy": clinic["nobody_accuracy"],
        "confusion/precision": clinic["precision"],
        "confusion/f1": clinic["mail_f1"],
        "thresholds/equal": ten.counts(0.62).flagged,
        "thresholds/lower": cut["low_precision"],
        "thresholds/curve": cut["prevalence"],
        "thresholds/cost": cut["even_cost"],
        "thresholds/search": best_threshold(ten.y, ten.scores, *thresholds.OFFER_COSTS),
    }.items():
        question = next(block for block in blocks(address) if isinstance(block, Question))
        right = next(option.text for option in question.options if option.correct)
        assert float(right) == pytest.approx(value, abs=5e-4), address


def test_what_the_lesson_says_of_scikit_learn():
    assert load_breast_cancer().target_names[MALIGNANT] == "malignant"
    undecided = LogisticRegression().fit([[0], [0]], [0, 1])
    assert (undecided.predict_proba([[0]])[0, 1], undecided.predict([[0]])[0]) == (0.5, 0)


def test_what_the_lesson_says_of_the_tumours():
    values = dict(thresholds.values())
    assert (values["malignant"], values["benign"]) == (64, 107)
    assert values["even_fp"] + values["even_fn"] > values["half_fp"] + values["half_fn"]
    assert values["capacity_flagged"] == 40
    for rule in ("best", "target", "capacity"):
        assert tumours().counts(values[rule]).flagged == values[f"{rule}_flagged"], rule
    assert values["cost_fresh"] > 1.1 * values["cost_chosen"]


def test_catching_90_percent_and_then_the_rest():
    assert winning_thresholds(0) == [0.34, 0.35, 0.36, 0.37, 0.38]
    cases = tumours()
    errors = [(c.fp, c.fn) for c in map(cases.counts, (0.5, 0.35, 0.03))]
    assert errors == [(8, 12), (13, 6), (73, 0)]
    assert cases.counts(0.04).fn > 0


def test_the_formula_works_on_calibrated_fraud_and_not_on_inflated():
    calibrated, inflated = payments(), payments(inflated=True)
    least = calibrated.costs(GRID, 1, 4).min()
    assert calibrated.scores.mean() == pytest.approx(calibrated.y.mean(), abs=1e-3)
    assert calibrated.cost(0.2, 1, 4) <= 1.02 * least
    assert inflated.cost(0.2, 1, 4) > 1.5 * least
    assert inflated.costs(GRID, 1, 4).min() == pytest.approx(least, rel=0.01)
    assert np.array_equal(calibrated.scores.argsort(), inflated.scores.argsort())
    assert min(winning_thresholds(2, data=Data.INFLATED, cost_fn=4)) > 0.55


def test_half_the_alarms_are_real_only_from_99_percent_on_both_classes():
    enough = [
        (sensitivity, specificity)
        for sensitivity in GRID
        for specificity in GRID[:-1]
        if screen(
            {"prevalence": 0.01, "sensitivity": sensitivity, "specificity": specificity}
        ).precision
        >= 0.5
    ]
    assert enough == [(0.99, 0.99), (1, 0.99)]
