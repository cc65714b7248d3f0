"""Answers that no `answers` folder holds: wrong only on ties, or leaning on a starter."""

import pytest

from coursekit.course.exercise import all_exercises
from tests.support.answers import check

CURVE = """
import numpy as np

def roc_curve(y_true, scores):
    negatives, positives = scores[y_true == 0], scores[y_true == 1]
    across = up = [np.inf, *sorted(scores, reverse=True)]
    {slip}
    return [np.mean(negatives >= t) for t in across], [np.mean(positives >= t) for t in up]
"""
AREA = """
def roc_auc(y_true, scores):
    gaps = scores[y_true == 1][:, None] - scores[y_true == 0]
    wins, ties = (gaps > 0).sum(), (gaps == 0).sum()
    return {slip}
"""
WRONG_ON_TIES = [
    ("roc-curve", CURVE.format(slip="positives = np.unique(positives)")),
    ("roc-curve", CURVE.format(slip="up = sorted(set(up), reverse=True)")),
    ("auc", AREA.format(slip="(wins + (len(scores) - len(set(scores))) / 2) / gaps.size")),
    ("auc", AREA.format(slip="wins / (gaps.size - ties)")),
    ("auc", AREA.format(slip="(wins + min(ties, 1) / 2) / gaps.size")),
]


@pytest.mark.parametrize(("exercise_id", "source"), WRONG_ON_TIES)
def test_an_unknown_mistake_on_ties_is_placed_there(sandbox, exercise_id, source):
    verdict = check(sandbox, exercise_id, source)
    assert (verdict.status, verdict.mistakes) == ("failed", ())
    assert "Without ties your" in verdict.summary


def test_the_gradient_helper_takes_a_list(sandbox):
    fit = """beta = list(start)
    for _ in range(steps):
        slopes = logistic_gradient(X, y, beta, l2)
        beta = [b - rate * slope for b, slope in zip(beta, slopes)]
    return beta"""
    source = all_exercises()["logistic-fit"].text.starter
    for body in (fit, "return beta[0] + X @ beta[1:] >= 0"):
        source = source.replace("raise NotImplementedError", body, 1)
    assert check(sandbox, "logistic-fit", source).status == "passed"
