import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from engine.curves import roc_auc
from engine.fitting.uncertainty import (
    RankedRows,
    difference_interval,
    f1_intervals,
    loss_interval,
    mean_of,
    share_interval,
)
from engine.imbalance import average_precision
from engine.intervals import bootstrap_interval, wilson_interval
from engine.multiclass import average_f1, confusion_matrix


def scored(rows=1000, decimals=6, seed=0):
    random = np.random.default_rng(seed)
    y = random.random(rows) < 0.3
    return y, (1.2 * y + random.normal(size=rows)).round(decimals)


@pytest.mark.parametrize("decimals", [0, 6])
def test_ranking_metrics_match_scikit_learn_and_their_intervals_the_bootstrap(decimals):
    y, scores = scored(decimals=decimals)
    ranked = RankedRows(y, scores)
    assert ranked.auc.value == pytest.approx(metrics.roc_auc_score(y, scores))
    expected = metrics.average_precision_score(y, scores)
    assert ranked.average_precision.value == pytest.approx(expected)
    for found, metric in (
        (ranked.auc_and_interval(None)[1], roc_auc),
        (ranked.average_precision_and_interval(None)[1], average_precision),
    ):
        assert found == pytest.approx(bootstrap_interval(metric, y, scores), abs=0.007)


def test_the_variance_of_the_auc_is_delongs():
    y, scores = scored(50, 0)
    wins = (np.sign(scores[y, None] - scores[~y]) + 1) / 2
    expected = sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1))
    assert RankedRows(y, scores).auc.variance(None) == pytest.approx(expected)


def test_a_perfect_ranking_of_few_rows_is_not_certain():
    ranked = RankedRows(np.arange(10) > 4, np.arange(10.0))
    for low, high in (
        ranked.auc_and_interval(None)[1],
        ranked.average_precision_and_interval(None)[1],
    ):
        assert low < 0.8
        assert high == 1


def test_a_paired_difference_matches_the_bootstrap():
    y, first = scored()
    second = first + np.random.default_rng(1).normal(0, 0.5, len(y))
    found = difference_interval(RankedRows(y, first).auc, RankedRows(y, second).auc, None)
    expected = bootstrap_interval(lambda y, a, b: roc_auc(y, a) - roc_auc(y, b), y, first, second)
    assert found == pytest.approx(expected, abs=0.002)


def test_a_mean_loss_matches_scipys_bootstrap():
    losses = np.random.default_rng(0).exponential(size=500)
    expected = stats.bootstrap([losses], np.mean, rng=0, n_resamples=3000).confidence_interval
    assert loss_interval(losses, None) == pytest.approx(tuple(expected), abs=0.01)


def test_copies_within_a_group_add_no_certainty():
    y, scores = scored(200)
    hits, groups = (scores > 0.5) == y, np.tile(np.arange(200), 5)
    assert share_interval(hits, y, None) == wilson_interval((hits & y).sum(), y.sum())
    assert share_interval(hits[groups], y[groups], groups) == pytest.approx(
        share_interval(hits, y, None)
    )
    assert RankedRows(y[groups], scores[groups]).auc_and_interval(groups)[1] == pytest.approx(
        RankedRows(y, scores).auc_and_interval(None)[1], abs=0.005
    )
    assert share_interval(hits, y & ~y, None) is None


def test_f1_from_the_matrix_matches_the_bootstrap_of_the_rows():
    random = np.random.default_rng(0)
    y = random.choice(3, 400, p=[0.6, 0.3, 0.1])
    predicted = np.where(random.random(400) < 0.7, y, random.integers(3, size=400))
    found = f1_intervals(confusion_matrix(y, predicted), 400)
    for interval, average in zip(found, ("macro", "weighted"), strict=True):
        expected = bootstrap_interval(average_f1_as(average), y, predicted)
        assert interval == pytest.approx(expected, abs=0.01)


def average_f1_as(average):
    return lambda y, predicted: average_f1(y, predicted, average)


@pytest.mark.parametrize(("lead", "is_clear"), [(0, False), (4, False), (7, True)])
def test_a_few_disagreements_prove_no_more_than_the_sign_test_allows(lead, is_clear):
    rows = np.arange(45)
    low, high = difference_interval(mean_of(rows >= 3), mean_of(rows >= 3 + lead), None)
    assert low < lead / 45 < high
    assert (low > 0) == is_clear == (2 * 0.5**lead < 0.05)


def test_two_perfect_rankings_are_not_known_to_be_equal():
    scores = np.arange(20.0)
    perfect = RankedRows(scores > 9, scores).auc
    assert difference_interval(perfect, perfect, None) == pytest.approx((-0.139, 0.139), abs=1e-3)


def test_a_matrix_with_no_error_leaves_its_f1_in_doubt():
    for low, high in f1_intervals(np.diag([40, 30, 30]), 100):
        assert (low, high) == pytest.approx((1 - 3 / 100, 1), abs=0.01)  # The rule of three.
