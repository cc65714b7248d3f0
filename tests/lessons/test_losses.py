"""The claims of the lesson `losses` and its lab."""

import numpy as np
import pytest

from engine.losses import brier_score, log_loss
from lessons.losses import figures as losses
from lessons.losses.lab import MOST_DAYS, LossLab
from tests.support.lessons import settings_that_meet


def test_only_a_failed_certainty_spoils_fifty_good_days():
    met = settings_that_meet(LossLab(), "never-say-never", ("p", "days"))
    assert {state["p"] for state in met} == {0}
    assert {state["days"] for state in met} == {MOST_DAYS}, "the end of the slider"


def test_the_forecasters_tie_and_then_change_places():
    value = dict(losses.values())
    assert value["ana_zero_one"] == value["ben_zero_one"] == value["cleo_zero_one"]
    assert value["ana_brier"] < value["cleo_brier"] < value["ben_brier"] < value["brier_5"]
    assert value["ana_log"] < value["ben_log"] < value["log_5"] < value["cleo_log"]
    assert value["log_forty"] > value["log_5"]


def test_the_rounded_figures_in_the_prose():
    def cost(q):
        return log_loss([1], [q])

    assert round(cost(0.9) - cost(0.99), 1) == 0.1
    assert round(cost(0.6) - cost(0.99), 1) == 0.5
    assert round(cost(0.9) / 2, 3) == 0.053
    assert round((39 * cost(0.9) + 1) / 40, 2) == 0.13
    assert brier_score([0], [0.8]) == pytest.approx(0.64)


def test_log_loss_has_one_valley_where_the_zero_one_loss_is_mostly_flat():
    panel, _sentence = losses.training_landscapes().view(20)
    stairs, valley = (np.diff(plot.chart.layers[0].y) for (plot,) in panel)
    assert np.mean(stairs == 0) > 0.9
    assert np.count_nonzero(np.diff(np.sign(valley))) == 1
