import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score
from sklearn.model_selection import KFold

from engine.imbalance import average_precision
from engine.intervals import bootstrap_interval, wald_interval, wald_p_value, wilson_interval
from engine.metrics import accuracy
from engine.validation import k_fold


@pytest.mark.parametrize("level", [0.8, 0.95])
@pytest.mark.parametrize(("successes", "n"), [(76, 90), (0, 7), (7, 7), (1, 10**6)])
def test_wilson_matches_scipy(successes, n, level):
    expected = stats.binomtest(successes, n).proportion_ci(level, "wilson")
    assert wilson_interval(successes, n, level) == pytest.approx(tuple(expected))


def test_the_bootstrap_keeps_each_case_whole_and_is_seeded():
    y = np.arange(400) % 2
    predicted = np.where(np.arange(400) < 320, y, 1 - y)
    found = bootstrap_interval(accuracy, y, predicted)
    assert found == pytest.approx(wilson_interval(320, 400), abs=0.008)
    assert found == bootstrap_interval(accuracy, y, predicted)


@pytest.mark.parametrize("estimate", [-0.6468, 0, 9])
def test_wald_matches_scipy(estimate):
    assert wald_interval(estimate, 0.24) == pytest.approx(stats.norm.interval(0.95, estimate, 0.24))
    expected = 2 * stats.norm.sf(abs(estimate) / 0.24)
    assert wald_p_value(estimate, 0.24) == pytest.approx(expected, abs=0, rel=1e-9)


@pytest.mark.parametrize(("n", "k"), [(10, 3), (4, 4), (11, 2)])
def test_folds_match_scikit_learn(n, k):
    for found, expected in zip(k_fold(n, k), KFold(k).split(range(n)), strict=True):
        assert list(map(list, found)) == list(map(list, expected))


@pytest.mark.parametrize("decimals", [0, 1, 6])
def test_average_precision_matches_scikit_learn(decimals):
    random = np.random.default_rng(0)
    y = (random.random(200) < 0.1).astype(int)
    scores = (y + random.normal(size=200)).round(decimals)
    assert average_precision(y, scores) == pytest.approx(average_precision_score(y, scores))


@pytest.mark.parametrize(
    "call",
    [
        lambda: wilson_interval(0, 0),
        lambda: wilson_interval(3, 2),
        lambda: wilson_interval(1, 2, level=95),
        lambda: wald_interval(1, -1),
        lambda: wald_p_value(1, 0),
        lambda: bootstrap_interval(accuracy, [0, 1], [0]),
        lambda: k_fold(3, 4),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(ValueError, match=r"must|need"):
        call()
