import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, log_loss

from engine import scoring_rules as rules
from engine.calibration import bin_of, brier_decomposition, reliability_curve

seeded = settings(derandomize=True, max_examples=40, deadline=None)
percents = st.integers(0, 100).map(lambda n: n / 100)
seeds, bin_counts = st.integers(0, 10_000), st.integers(1, 20)


def test_the_published_figures():
    assert rules.expected_zero_one(0.7, [0.51, 0.7, 0.99]) == pytest.approx([0.3] * 3)
    assert rules.entropy(0.7) == pytest.approx(0.611, abs=5e-4)


def test_a_report_of_one_half_predicts_class_1():
    assert rules.expected_zero_one(0.7, 0.5) == pytest.approx(0.3)


def test_an_expectation_is_the_mean_over_outcomes_in_those_proportions():
    y, p = [1] * 7 + [0] * 3, [0.9] * 10
    assert rules.expected_brier(0.7, 0.9) == pytest.approx(brier_score_loss(y, p))
    assert rules.expected_log_loss(0.7, 0.9) == pytest.approx(log_loss(y, p))


@seeded
@given(percents, percents)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_entropy_and_kl_agree_with_scipy(q, p):
    assert rules.entropy(q) == pytest.approx(stats.entropy([q, 1 - q]))
    assert rules.kl_divergence(q, p) == pytest.approx(
        special.rel_entr([q, 1 - q], [p, 1 - p]).sum()
    )


def test_which_rules_are_proper():
    q, p = np.meshgrid(np.arange(101) / 100, np.arange(101) / 100)

    def extra(rule):
        return (rule(q, p) - rule(q, q))[q != p]

    assert extra(rules.expected_brier) == pytest.approx(((q - p) ** 2)[q != p])
    assert extra(rules.expected_log_loss).min() > 0
    assert extra(rules.expected_zero_one).min() == 0
    assert extra(rules.expected_absolute_error).min() < 0


def sample(seed):
    random = np.random.default_rng(seed)
    p = random.uniform(size=60)
    return (random.uniform(size=60) < p).astype(int), p


@seeded
@given(seeds, bin_counts)
def test_the_reliability_curve_agrees_with_sklearn(seed, bins):
    y, p = sample(seed)
    forecasts, frequencies, counts = reliability_curve(y, p, bins)
    np.testing.assert_allclose(
        (frequencies, forecasts), calibration_curve(y, p, n_bins=bins, strategy="uniform")
    )
    assert counts.sum() == len(y)


@seeded
@given(seeds, bin_counts)
def test_the_two_terms_sum_to_brier_when_a_bin_holds_one_forecast(seed, bins):
    y, p = sample(seed)
    p = (np.floor(p * bins) + 0.3) / bins
    assert sum(brier_decomposition(y, p, bins)) == pytest.approx(brier_score_loss(y, p))


def test_decimal_edges_go_up_and_one_stays_in_the_last_bin():
    assert bin_of(np.arange(101) / 100, 100).tolist() == [*range(100), 99]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rules.expected_brier(np.nan, 0.5), "q contains NaN"),
        (lambda: rules.kl_divergence(0.5, 1.2), "p must lie"),
        (lambda: rules.expected_brier([0.1, 0.2], [0.1, 0.2, 0.3]), "shapes"),
        (lambda: reliability_curve([0, 1], [0.2], 2), "one per row"),
        (lambda: reliability_curve([0, 1], [0.2, np.nan], 2), "NaN"),
        (lambda: reliability_curve([0, 1], [0.2, -0.1], 2), "from 0 to 1"),
        (lambda: reliability_curve([0, 1], [0.2, 0.4], 0), "whole number"),
        (lambda: reliability_curve([0, 1], [0.2, 0.4], 2.5), "whole number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
