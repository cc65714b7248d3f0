"""scikit-learn is the independent oracle."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn import metrics, naive_bayes

from engine import datasets
from engine.curves import roc_auc, roc_curve
from engine.fitting.logistic_regression import LogisticRegression
from engine.logistic import sigmoid
from engine.losses import log_loss
from engine.metrics import confusion_counts
from engine.multiclass import classification_report
from engine.naive_bayes import GaussianNB
from engine.recipes import RECIPES
from tests.support.scikit_learn import logistic_regression

seeds = st.integers(0, 2**32 - 1)
bits = st.integers(0, 1)
tied_scores = st.sampled_from([0.1, 0.5, 0.9]) | st.floats(-1e6, 1e6)


def pairs(first, second):
    rows = st.lists(st.tuples(first, second), min_size=2, max_size=40)
    return rows.map(lambda drawn: [np.array(column) for column in zip(*drawn, strict=True)])


@given(seeds, st.integers(2, 5), st.sampled_from([1, 2, 7, 1000]), st.sampled_from([1e-6, 1, 1e6]))
def test_gaussian_nb(seed, classes, features, scale):
    random = np.random.default_rng(seed)
    y = random.permutation(np.arange(37) % classes)
    X = (random.normal(size=(37, features)) + random.normal(size=(classes, features))[y]) * scale
    labels = np.array(["e", "b", "d", "a", "c"])[y]
    X_new = random.normal(size=(9, features)) * scale
    ours, theirs = GaussianNB().fit(X, labels), naive_bayes.GaussianNB().fit(X, labels)
    assert_allclose(ours.predict_proba(X_new), theirs.predict_proba(X_new), atol=1e-8)
    assert_array_equal(ours.predict(X_new), theirs.predict(X_new))


@given(seeds, st.integers(1, 6), st.sampled_from([0, 0.1, 1, 30]))
def test_logistic_fit(seed, features, l2):
    random = np.random.default_rng(seed)
    X = random.normal(size=(200, features)) * random.uniform(0.5, 3, features)
    y = (random.random(200) < expit(X[:, 0] / 2 - 0.5)).astype(int)
    ours = LogisticRegression(l2).fit(X, y)
    theirs = logistic_regression(l2, solver="newton-cholesky", tol=1e-10).fit(X, y)
    assert_allclose(ours.log_odds(X), theirs.decision_function(X), atol=1e-4)


@given(st.floats(allow_nan=False))
def test_sigmoid(z):
    assert_allclose(sigmoid(z), expit(z), rtol=1e-12, atol=1e-300)


@given(pairs(bits, tied_scores))
def test_roc(data):
    y, scores = data
    assume(len(set(y)) == 2)
    fpr, tpr, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    assert_allclose(roc_curve(y, scores), [fpr, tpr])
    assert roc_auc(y, scores) == pytest.approx(metrics.roc_auc_score(y, scores))


@given(pairs(bits, st.floats(1e-6, 1 - 1e-6)))
def test_log_loss(data):
    assert log_loss(*data) == pytest.approx(metrics.log_loss(*data, labels=[0, 1]))


@given(pairs(bits, bits))
def test_confusion(data):
    assert list(confusion_counts(*data)) == list(
        metrics.confusion_matrix(*data, labels=[0, 1]).flat
    )


@given(pairs(st.integers(0, 3), st.integers(0, 3)))
def test_report(data):
    def theirs(average):
        return metrics.precision_recall_fscore_support(*data, average=average, zero_division=0)

    report = classification_report(*data)
    assert_allclose(report.classes, np.transpose(theirs(None)))
    assert_allclose(report.macro[:3], theirs("macro")[:3])
    assert_allclose(report.weighted[:3], theirs("weighted")[:3])


@pytest.mark.parametrize("name", RECIPES)
def test_stored_data_matches_its_recipe(name):
    for stored, made in zip(datasets.load(name), RECIPES[name](), strict=True):
        assert_allclose(stored, made, atol=1e-12)
