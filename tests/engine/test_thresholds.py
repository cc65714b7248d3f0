"""Confusion metrics, the precision-recall curve and the ways to choose a threshold."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sklearn

from engine.curves import precision_recall_curve
from engine.metrics import (
    Confusion,
    apply_threshold,
    confusion_counts,
    expected_counts,
    f_beta,
    majority_baseline,
    precision_recall,
)
from engine.thresholds import (
    best_threshold,
    break_even_threshold,
    threshold_for_capacity,
    threshold_for_recall,
)

Y = [0, 0, 0, 1, 1, 0, 1, 1, 1, 1]
SCORES = [0.15, 0.32, 0.48, 0.55, 0.62, 0.71, 0.78, 0.85, 0.91, 0.95]

seeded = settings(derandomize=True, max_examples=40, deadline=None)
label = st.integers(0, 1)
cost = st.integers(1, 9)


def columns(*strategies):
    rows = st.lists(st.tuples(*strategies), min_size=1, max_size=30)
    return rows.map(lambda drawn: [np.array(column) for column in zip(*drawn, strict=True)])


scored = columns(label, st.integers(-4, 8).map(lambda n: n / 4))  # Few values, so many ties.
with_a_positive = scored.filter(lambda cases: cases[0].any())


def counts_at(y, scores, threshold):
    return confusion_counts(y, apply_threshold(scores, threshold))


@seeded
@given(columns(label, label), st.floats(0.1, 10))
def test_metrics_agree_with_sklearn(labels, beta):
    expected = sklearn.precision_recall_fscore_support(
        *labels, beta=beta, average="binary", zero_division=0
    )
    assert (*precision_recall(*labels), f_beta(*labels, beta)) == pytest.approx(expected[:3])
    assert confusion_counts(*labels).baseline == majority_baseline(labels[0])


@seeded
@given(with_a_positive)
def test_the_curve_agrees_with_sklearn_but_for_its_made_up_last_point(cases):
    precision, recall, thresholds = precision_recall_curve(*cases)
    theirs = sklearn.precision_recall_curve(*cases)
    assert precision == pytest.approx(theirs[0][:-1])
    assert recall == pytest.approx(theirs[1][:-1])
    assert thresholds.tolist() == theirs[2].tolist()
    assert (np.diff(recall) <= 0).all()


@seeded
@given(scored, cost, cost)
def test_the_best_threshold_is_the_lowest_of_the_cheapest(cases, cost_fp, cost_fn):
    def bill(threshold):
        counts = counts_at(*cases, threshold)
        return cost_fp * counts.fp + cost_fn * counts.fn, threshold

    assert best_threshold(*cases, cost_fp, cost_fn) == min(map(bill, [*cases[1], np.inf]))[1]


@seeded
@given(with_a_positive, st.floats(0.01, 1))
def test_a_recall_target_is_met_and_no_higher_threshold_meets_it(cases, target):
    threshold = threshold_for_recall(*cases, target)
    assert counts_at(*cases, threshold).recall >= target
    assert counts_at(*cases, threshold + 0.01).recall < target


@seeded
@given(scored, st.integers(0, 35))
def test_a_capacity_is_filled_as_far_as_ties_allow(cases, capacity):
    scores = cases[1]
    threshold = threshold_for_capacity(scores, capacity)
    assert (scores >= threshold).sum() <= capacity
    assert all((scores >= lower).sum() > capacity for lower in scores[scores < threshold])


@pytest.mark.parametrize("costs", [(1, 1), (1, 4), (9, 1)])
def test_with_calibrated_scores_the_search_finds_the_break_even_point(costs):
    """Of the 100 cases that score k / 100, exactly k are positive."""
    levels = np.arange(101).repeat(100)
    y = np.tile(np.arange(100), 101) < levels
    assert best_threshold(y, levels / 100, *costs) == break_even_threshold(*costs)


@pytest.mark.parametrize(
    ("threshold", "counts", "figures"),
    [
        (0.3, (1, 3, 0, 6), (0.667, 1, 0.8)),
        (0.5, (3, 1, 0, 6), (0.857, 1, 0.923)),
        (0.7, (3, 1, 2, 4), (0.8, 0.667, 0.727)),
    ],
)
def test_the_ten_cases(threshold, counts, figures):
    y_pred = apply_threshold(SCORES, threshold)
    assert confusion_counts(Y, y_pred) == counts
    found = (*precision_recall(Y, y_pred), f_beta(Y, y_pred, 1))
    assert found == pytest.approx(figures, abs=5e-4)


def test_expected_counts():
    assert expected_counts(1000, 0.05, 0, 1).accuracy == 0.95
    assert expected_counts(10_000, 0.07, 0.57, 0.99) == Confusion(9207, 93, 301, 399)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: apply_threshold([0.2], np.nan), "NaN"),
        (lambda: precision_recall([0, 1], [1]), "one per row"),
        (lambda: f_beta([0, 1], [1, 1], np.nan), "beta"),
        (lambda: f_beta([0, 1], [1, 1], -1), "beta"),
        (lambda: expected_counts(100, 1.2, 0.5, 0.5), "from 0 to 1"),
        (lambda: precision_recall_curve([0, 0], [0.2, 0.4]), "needs a positive"),
        (lambda: best_threshold([0, 1], [0.2, np.nan], 1, 1), "NaN"),
        (lambda: best_threshold([0, 1, 1], [0.2, 0.4], 1, 1), "one per row"),
        (lambda: best_threshold(Y, SCORES, 1, np.nan), "cost_fn"),
        (lambda: break_even_threshold(0, 0), "cost_fp"),
        (lambda: threshold_for_recall(Y, SCORES, 90), "target"),
        (lambda: threshold_for_capacity(SCORES, -1), "capacity"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
