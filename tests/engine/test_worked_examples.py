"""The published figures of the course's worked examples."""

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from engine import datasets
from engine.curves import roc_auc
from engine.fitting.logistic_regression import LogisticRegression
from engine.logistic import sigmoid
from engine.metrics import (
    accuracy,
    apply_threshold,
    baseline_accuracy,
    confusion_counts,
    majority_baseline,
)
from engine.multiclass import classification_report
from engine.naive_bayes import GaussianNB
from engine.odds_ratios import odds, odds_ratio, table_odds_ratio, table_risk_ratio


def printed(expected, places=3):
    return approx(np.array(expected), abs=0.5 * 10**-places)


def test_gnb_2d():
    data = datasets.load("two-features")
    model = GaussianNB().fit(data.X_train, data.y_train)
    predicted = model.predict(data.X_test)
    assert (data.X_train.shape, data.X_test.shape) == ((210, 2), (90, 2))
    assert data.X_train[:3, 0] == printed([-0.98221929, 1.48740486, 0.62625557], 8)
    assert model.priors_ == printed([0.481, 0.519])
    assert model.means_ == printed([[-0.072, -0.693], [0.048, 0.726]])
    assert model.variances_ == printed([[0.872, 0.544], [1.275, 0.654]])
    assert confusion_counts(data.y_test, predicted) == (46, 8, 6, 30)
    assert accuracy(data.y_test, predicted) == printed(0.844)
    assert majority_baseline(data.y_test) == 0.6
    assert baseline_accuracy(data.y_train, data.y_test) == 0.4


def test_gnb_iris():
    data = datasets.load("iris-lengths")
    predicted = GaussianNB().fit(data.X_train, data.y_train).predict(data.X_test)
    assert accuracy(data.y_test, predicted) == printed(0.911)


def test_gnb_scratch():
    data = datasets.load("two-features")
    model = GaussianNB().fit(data.X_train[:20], data.y_train[:20])
    assert model.priors_ == printed([0.4, 0.6])
    assert model.means_ == printed([[0.02629741, -1.03784986], [0.35445188, 0.56734888]], 8)
    assert model.variances_ == printed([[0.69718407, 0.29135071], [1.40440918, 0.69226573]], 8)
    assert model.predict_proba(data.X_test[:5])[:, 1] == printed([0.328, 0.208, 0.074, 1, 0.273])
    assert model.predict(data.X_test[:10]).tolist() == [0, 0, 0, 1, 0, 0, 0, 0, 1, 1]


def test_odds_examples():
    assert odds(0.75) == 3
    assert odds_ratio(-0.08, 1) == printed(0.923)
    assert odds_ratio(-0.08, 10) == printed(0.449)
    assert sigmoid([2.5 - 0.08 * 20, 2.5 - 0.08 * 30]) == printed([0.71, 0.52], 2)
    assert table_odds_ratio(30, 20, 10, 70) == approx(10.5)
    assert table_risk_ratio(30, 20, 10, 70) == approx(4.8)


@pytest.mark.parametrize(
    ("threshold", "matrix", "metrics"),
    [
        (0.3, (1, 3, 0, 6), [0.667, 1, 0.8]),
        (0.5, (3, 1, 0, 6), [0.857, 1, 0.923]),
        (0.7, (3, 1, 2, 4), [0.8, 0.667, 0.727]),
        (0.71, (3, 1, 2, 4), [0.8, 0.667, 0.727]),
    ],
)
def test_ten_cases(threshold, matrix, metrics):
    scores = [0.15, 0.32, 0.48, 0.55, 0.62, 0.71, 0.78, 0.85, 0.91, 0.95]
    counts = confusion_counts([0, 0, 0, 1, 1, 0, 1, 1, 1, 1], apply_threshold(scores, threshold))
    assert counts == matrix
    assert [counts.precision, counts.recall, counts.f1] == printed(metrics)


def test_logreg_evaluation():
    data = datasets.load("twenty-features")
    scores = sigmoid(LogisticRegression(l2=1).fit(data.X_train, data.y_train).log_odds(data.X_test))
    predicted = apply_threshold(scores, 0.5)
    c = confusion_counts(data.y_test, predicted)
    assert c == (192, 15, 37, 56)
    assert roc_auc(data.y_test, scores) == printed(0.872)
    assert [c.accuracy, c.precision, c.recall, c.specificity, c.f1] == printed(
        [0.827, 0.789, 0.602, 0.928, 0.683]
    )
    report = classification_report(data.y_test, predicted)
    assert np.array([*report.classes, report.macro, report.weighted]) == printed(
        [
            [0.84, 0.93, 0.88, 207],
            [0.79, 0.6, 0.68, 93],
            [0.81, 0.76, 0.78, 300],
            [0.82, 0.83, 0.82, 300],
        ],
        2,
    )
