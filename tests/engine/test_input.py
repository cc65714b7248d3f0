import inspect
from functools import partial

import numpy as np
import pandas as pd
import pytest

import engine
from engine.curves import roc_auc
from engine.fitting.logistic_regression import LogisticRegression
from engine.fitting.mixed_bayes import MixedNB
from engine.fitting.ranking import Ranking
from engine.losses import log_loss
from engine.metrics import accuracy, confusion_counts
from engine.naive_bayes import GaussianNB


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: roc_auc([1, 1], [0.2, 0.4]), "both classes"),
        (lambda: roc_auc([0, 1], [0.2, np.nan]), "NaN"),
        (lambda: roc_auc([0, 2], [0.2, 0.4]), "only 0 and 1"),
        (lambda: log_loss([0, 1, 1], [0.2, 0.4]), "one per row"),
        (lambda: accuracy([0, 1], [0]), "one per row"),
        (lambda: GaussianNB().fit([1, 2], [0, 1]), "2-D"),
        (lambda: GaussianNB().fit([[1], [2]], [0, np.nan]), "NaN"),
        (lambda: GaussianNB().fit([[1], [2]], [0, 1]).predict([[1, 2]]), "2 features"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_constant_data_gives_the_priors():
    model = GaussianNB().fit([[3], [3], [3], [3]], [0, 0, 0, 1])
    assert model.predict_proba([[3]])[0] == pytest.approx([0.75, 0.25])


def test_separable_and_collinear_data_fit():
    X, y = np.array([[-2, -4], [-1, -2], [1, 2], [2, 4]]), [0, 0, 1, 1]
    log_odds = LogisticRegression().fit(X, y).log_odds(X)
    assert np.isfinite(log_odds).all()
    assert (log_odds > 0).tolist() == [False, False, True, True]


def test_an_empty_denominator_gives_zero():
    counts = confusion_counts([0, 0], [0, 0])
    assert (counts.precision, counts.recall, counts.f1) == (0, 0, 0)


MODELS = [
    engine.GaussianNB,
    engine.MultinomialNB,
    engine.BernoulliNB,
    engine.LogisticRegression,
    engine.SoftmaxRegression,
    partial(MixedNB, levels=[]),
]
ON_ANY_LABELS = [
    engine.accuracy,
    engine.zero_one_loss,
    engine.confusion_matrix,
    engine.classification_report,
    partial(engine.average_f1, average="macro"),
]
ON_ZERO_AND_ONE = [
    engine.confusion_counts,
    engine.precision_recall,
    engine.brier_score,
    engine.log_loss,
    engine.roc_auc,
    engine.precision_recall_curve,
    partial(engine.reliability_curve, bins=2),
    partial(engine.best_threshold, cost_fp=1, cost_fn=1),
]
ROWS = [[3, 0], [2, 0], [0, 2], [0, 4]]
BAD_LABELS = [
    ([], "non-empty"),
    ([[0], [1], [0], [1]], "1-D"),
    ([0, 1, 0, np.nan], "NaN"),
    ([0, 1, 0, None], "none missing"),
    (["a", "b", "a", np.nan], "none missing"),
    (pd.Series(["a", "b", "a", None]), "none missing"),
    ([0, 1, "0", "1"], "all numbers or all strings"),
]


@pytest.mark.parametrize("make", MODELS)
@pytest.mark.parametrize("names", [("spam", "ham"), (1, -1), (True, False), (2.5, 0.5)])
@pytest.mark.parametrize("container", [list, np.array, pd.Series])
def test_every_model_takes_any_labels(make, names, container):
    y = [names[0], names[0], names[1], names[1]]
    model = make().fit(pd.DataFrame(ROWS), container(y))
    assert model.predict(ROWS).tolist() == y
    assert model.classes_.tolist() == sorted(names)
    assert model.predict_proba(ROWS).argmax(axis=1).tolist() == [1, 1, 0, 0]


@pytest.mark.parametrize("make", MODELS)
def test_every_model_refuses_the_same_input(make):
    for y, cause in [*BAD_LABELS, ([1, 1, 1, 1], "two classes"), ([0, 1], "one per row")]:
        with pytest.raises(ValueError, match=cause):
            make().fit(ROWS, y)
    model = make().fit(ROWS, [0, 0, 1, 1])
    for X, cause in (([[1]], "1 features"), ([["a", 1]], "numbers"), ([[1, np.inf]], "infinity")):
        for method in (model.predict, model.predict_proba):
            with pytest.raises(ValueError, match=cause):
                method(X)


@pytest.mark.parametrize(
    "measure", [*ON_ANY_LABELS, *ON_ZERO_AND_ONE, lambda y, _: engine.majority_baseline(y)]
)
def test_every_measure_refuses_the_same_labels(measure):
    for y, cause in BAD_LABELS:
        with pytest.raises(ValueError, match=cause):
            measure(y, [0, 1, 0, 1])


@pytest.mark.parametrize("measure", ON_ANY_LABELS)
def test_numbers_are_not_compared_with_strings(measure):
    for text in (["0", "1"], pd.Series(["0", "1"])):
        with pytest.raises(ValueError, match="both hold strings"):
            measure([0, 1], text)


@pytest.mark.parametrize("measure", ON_ZERO_AND_ONE)
def test_a_label_that_is_not_0_or_1_is_shown(measure):
    with pytest.raises(ValueError, match="only 0 and 1, not '0'"):
        measure(["0", "1"], [0, 1])


@pytest.mark.parametrize("cost", [-1, 0, np.inf, np.nan])
def test_a_bad_cost_is_refused_everywhere(cost):
    cases = [0, 1], [0.2, 0.7]
    for price in (
        engine.break_even_threshold,
        partial(engine.cost_of_errors, 1, 1),
        partial(engine.best_threshold, *cases),
        partial(engine.total_costs, *cases, [0.5]),
        partial(Ranking(*cases).cost, 0.5),
        Ranking(*cases).cheapest,
    ):
        with pytest.raises(ValueError, match="cost_fn"):
            price(1, cost)


@pytest.mark.parametrize(
    "name", [n for n in engine.__all__ if hasattr(getattr(engine, n), "__wrapped__")]
)
def test_a_formula_takes_a_number_or_a_list(name):
    formula = getattr(engine, name)
    first, *others = inspect.signature(formula).parameters
    rest = dict.fromkeys(others, 0.3)
    singly = [formula(value, **rest) for value in (0.2, 0.5)]
    assert {type(value) for value in singly} == {float}
    assert formula([0.2, 0.5], **rest) == pytest.approx(singly)
    with pytest.raises(ValueError, match=f"{first} contains NaN"):
        formula([0.2, np.nan], **rest)
