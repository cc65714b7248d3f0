"""The claims of the lesson `bayes` and its lab."""

import numpy as np
import pytest
from scipy import stats

from coursekit.authoring.labs import LabState
from lessons.bayes import figures as bayes
from lessons.bayes.bells import Bells
from lessons.bayes.lab import BayesLab


def test_boundaries_and_errors_match_their_closed_forms():
    assert bayes.RARE.boundaries() == pytest.approx([5 + 0.32 * np.log(9)], abs=1e-3)
    reach = np.sqrt(2 * np.log(3) / (0.4**-2 - 1.2**-2))
    assert bayes.NESTED.boundaries() == pytest.approx([5 - reach, 5 + reach], abs=1e-3)
    cut = 5 - 0.32 * np.log(4)
    error = (stats.norm.sf(cut, 4, 0.8) + stats.norm.cdf(cut, 6, 0.8)) / 2
    assert bayes.EVEN.error(0.2) == pytest.approx(error, abs=2e-4)


def test_the_grid_holds_the_widest_bells():
    assert Bells(0.5, (7, 7), (1.5, 1.5)).bayes_error == pytest.approx(0.5, abs=1e-5)


@pytest.mark.parametrize(
    "bells",
    [
        Bells(0.04, (4, 5), (1.5, 0.8)),
        Bells(0.02, (4, 5), (1.5, 1.5)),
        Bells(0.02, (6, 7), (1.5, 1.45)),
        Bells(0.04, (6, 7), (1.5, 1.45)),
        Bells(0.98, (5, 5), (0.8, 0.85)),
        Bells(0.4, (5, 5)),
    ],
)
def test_a_class_may_win_only_far_beyond_the_plot(bells):
    winners = set(bells.predict(np.arange(-100, 100, 0.05)))
    assert {k for k in (0, 1) if bells.ever_wins(k)} == winners


def test_the_claims_about_big_and_small_numbers():
    assert 1e6 / 2**30 < 0.001
    assert 0.1**400 == np.exp(-921.0) == 0
    with pytest.raises(OverflowError):
        pow(10.0, 400)


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"mean0": 3}, "○ bell is left"),
        ({"mean1": 7}, "▲ bell is right"),
        ({"spread0": 1.5}, "○ bell is too wide"),
        ({"mean0": 4.3, "mean1": 5.5, "spread0": 0.45, "spread1": 0.2}, "▲ bell is too narrow"),
    ],
)
def test_the_lab_says_how_the_bells_miss_the_irises(changes, advice):
    state = LabState(BayesLab())
    for key, value in {"flowers": 1, **changes}.items():
        state.set(key, value)
    assert advice in state.view().sentence
