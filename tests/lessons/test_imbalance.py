"""The claims that the lesson on rare classes, and its lab, make in words."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from engine import average_precision, brier_score, isotonic_regression, platt_scaling, roc_auc
from lessons.imbalance import figures
from lessons.imbalance.payments import Part, Remedy, Repair, fit, log_odds, payments, probabilities
from lessons.imbalance.plots import staircase

Y, PLAIN = payments(Part.TEST).y, probabilities(Remedy.NONE)


@pytest.mark.parametrize("cases", [figures.SIX_CASES, figures.TIED_CASES, (Y, PLAIN)])
def test_the_shaded_area_is_the_average_precision(cases):
    recall, precision = staircase(*cases)
    assert np.trapezoid(precision, recall) == pytest.approx(average_precision_score(*cases))


@pytest.mark.parametrize("remedy", list(Remedy)[1:])
def test_a_remedy_keeps_the_ranking_and_inflates_until_repaired(remedy):
    p = probabilities(remedy)
    assert average_precision(Y, p) == pytest.approx(average_precision(Y, PLAIN), abs=0.01)
    assert np.mean((p >= 0.5) == (PLAIN >= 0.02)) > 0.98
    assert p.sum() > 10 * Y.sum()
    for repair in list(Repair)[1:]:
        repaired = probabilities(remedy, repair)
        assert 80 <= repaired.sum() <= 120
        assert np.mean(repaired[Y == 1] >= 0.01) >= 0.8, "the last challenge can be met"


def test_rarity_sinks_average_precision_and_not_auc():
    common, rare = (
        (payments(Part.TEST, share).y, probabilities(Remedy.NONE, prevalence=share))
        for share in (0.2, 0.02)
    )
    assert roc_auc(*common) == pytest.approx(roc_auc(*rare), abs=0.005)
    assert average_precision(*common) - average_precision(*rare) > 0.3


def test_with_few_positives_isotonic_regression_is_certain_and_worse():
    beta = fit(Remedy.WEIGHTS)
    few = payments(Part.VALIDATION).y[::20], log_odds(beta, Part.VALIDATION)[::20]
    z = log_odds(beta, Part.TEST)
    steps, smooth = isotonic_regression(*few)(z), platt_scaling(*few)(z)
    assert {0, 1} <= set(steps)
    assert brier_score(Y, steps) > brier_score(Y, smooth)


def test_the_cost_slider_reaches_the_break_even_threshold():
    cost, values = figures.cost(), dict(figures.values())
    missed = values["frauds"] - values["even_tp"]
    assert cost.view(cost.control.snap(values["even"]))[1].startswith(f"{missed} frauds missed")
