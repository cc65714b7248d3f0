from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn import metrics

from engine import datasets
from engine.fitting.logistic_regression import LogisticRegression
from engine.fitting.optimisers import newton
from engine.logistic import Objective, logistic_fit, logistic_gradient, logistic_predict, sigmoid
from tests.support.scikit_learn import logistic_regression

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeds = st.integers(0, 2**32 - 1)
penalties = st.sampled_from([0, 0.5, 20])


def problem(seed, features=3):
    random = np.random.default_rng(seed)
    X = random.normal(size=(120, features))
    y = (random.random(120) < expit(X[:, 0] - 0.5)).astype(int)
    return X, y, random.normal(size=1 + features)


def test_the_published_fit():
    X, _, y, _ = datasets.load("one-cloud-each")
    assert_allclose(LogisticRegression(l2=1).fit(X, y).beta_, [0.057, -0.273, 2.214], atol=5e-4)
    # The published -0.314 is where scikit-learn's default tolerance stops, short of -0.3147.
    assert_allclose(LogisticRegression().fit(X, y).beta_, [0.063, -0.314, 2.417], atol=1e-3)


def test_sigmoid_of_scalars_integers_and_extremes():
    assert sigmoid(0) == 0.5
    assert sigmoid([[-1000, 1000], [-np.inf, np.inf]]).tolist() == [[0, 1], [0, 1]]


@given(seeds, penalties)
def test_the_loss_and_its_derivatives(seed, l2):
    X, y, beta = problem(seed)
    objective = Objective(X, y, l2)
    log_loss = metrics.log_loss(y, expit(beta[0] + X @ beta[1:]))
    assert objective.loss(beta) == pytest.approx(log_loss + l2 / 2 * sum(beta[1:] ** 2) / len(y))
    slopes = approx_fprime(beta, objective.loss)
    assert_allclose(logistic_gradient(X, y, beta, l2), slopes, atol=1e-5)
    assert_allclose(objective.hessian(beta), approx_fprime(beta, objective.gradient), atol=1e-5)


@given(seeds, penalties)
def test_predictions_match_scikit_learn(seed, l2):
    X, y, _ = problem(seed)
    ours = LogisticRegression(l2).fit(X, y)
    theirs = logistic_regression(l2, solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-7)
    assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("l2", [0, 5])
def test_descent_arrives_where_newton_does_and_leaves_its_start_alone(l2):
    X, y, start = problem(0)
    before = start.copy()
    fitted = logistic_fit(X, y, start, rate=2, steps=300, l2=l2)
    assert_allclose(fitted, LogisticRegression(l2).fit(X, y).beta_, atol=1e-8)
    assert_array_equal(start, before)


@given(seeds, penalties)
def test_newton_never_climbs_even_from_far_away(seed, l2):
    X, y, start = problem(seed)
    objective = Objective(X, y, l2)
    path = list(islice(newton(objective, 5 * start), 30))
    assert all(b <= a + 1e-15 for a, b in pairwise(map(objective.loss, path)))
    assert_allclose(objective.gradient(path[-1]), 0, atol=1e-8)


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X * [1e-9, 1, 1e9],
        lambda X: X + 2000,
        lambda X: np.column_stack([X, X[:, 0] - 2 * X[:, 1]]),
        lambda X: np.column_stack([X, np.zeros(len(X)), np.full(len(X), 3)]),
    ],
    ids=["units", "offset", "collinear", "constant"],
)
def test_the_same_information_gives_the_same_fit(change):
    X, y, _ = problem(1)
    changed = LogisticRegression().fit(change(X), y).log_odds(change(X))
    assert_allclose(changed, LogisticRegression().fit(X, y).log_odds(X), atol=1e-6)


@given(seeds)
def test_more_features_than_rows_are_separated(seed):
    X, y, _ = problem(seed, features=20)
    y[:2] = 0, 1
    assert_array_equal(LogisticRegression().fit(X[:10], y[:10]).predict(X[:10]), y[:10])


def test_unscaled_real_data_that_are_separable():
    X, _, y, _ = datasets.load("breast-cancer")
    assert_array_equal(LogisticRegression().fit(X, y).predict(X), y)


def test_a_tie_is_positive():
    assert logistic_predict([[1], [2], [3]], [-1, 0.5]).tolist() == [0, 1, 1]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sigmoid([0, np.nan]), "NaN"),
        (lambda: LogisticRegression().fit([[1], [np.nan]], [0, 1]), "NaN"),
        (lambda: LogisticRegression().fit([[1], [2]], [0, 1, 1]), "2 labels"),
        (lambda: LogisticRegression().fit([[1], [2], [3]], [0, 1, 2]), "SoftmaxRegression"),
        (lambda: LogisticRegression(l2=-1).fit([[1], [2]], [0, 1]), "l2"),
        (lambda: LogisticRegression().fit([[1], [2]], [0, 1]).predict([[1, 2]]), "2 features"),
        (lambda: logistic_gradient([[1], [2]], [0, 1], [0]), "an intercept"),
        (lambda: logistic_fit([[1], [2]], [0, 1], [0, 0], rate=0, steps=1), "rate"),
        (lambda: logistic_fit([[1], [2]], [0, 1], [0, 0], rate=1, steps=-1), "steps"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("sample", ["typical", "one class", "separable"])
def test_a_start_from_a_sample_of_many_rows_ends_at_the_same_fit(sample):
    random = np.random.default_rng(0)
    X = random.normal(size=(40_000, 2)) * [1, 1e6]
    y = (random.random(len(X)) < expit(X[:, 0])).astype(int)
    if sample != "typical":
        y[::2] = 0 if sample == "one class" else X[::2, 1] > 0
    *_, from_zeros = newton(Objective(X, y), np.zeros(3))
    assert_allclose(LogisticRegression().fit(X, y).beta_, from_zeros, rtol=1e-6)
