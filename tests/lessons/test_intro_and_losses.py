"""The claims that lessons 1 and 2, and their labs, make in words."""

import re
from itertools import product

import numpy as np
import pytest

from coursekit.authoring.labs import Bench
from engine.losses import brier_score, log_loss, zero_one_loss
from lessons.intro import figures as intro
from lessons.intro.lab import TUMOURS, BoundaryLab
from lessons.intro.scenes import inbox, rings, tumours
from lessons.losses import figures as losses
from lessons.losses.lab import MOST_DAYS, LossLab
from tests.support.lessons import blocks


@pytest.mark.parametrize(
    ("address", "figures"),
    [
        ("intro/zero-one", "3 20 0.15 0.85"),
        ("intro/baseline", "8 12 0.4"),
        ("intro/held-out", "0.15 0.00 0.25 0.40"),
        ("losses/brier", "0.01 0.04 0.36 0.092 0.196 0.226"),
        ("losses/range", "0.25 0.09"),
        ("losses/log-loss", "1.204 2.408 0.693"),
        ("losses/confident", "0.810 0.980 2.303 4.605 13.816"),
        ("losses/ranking", "0.315 0.649 0.929"),
        ("losses/clip", "34.5 0.966"),
    ],
)
def test_the_lessons_show_the_figures_worked_by_hand(address, figures, language):
    shown = re.findall(r"\d+(?:\.\d+)?", repr(blocks(address)))
    assert set(figures.split()) <= set(shown)


def test_the_line_lets_one_spam_through_and_blocks_two_wanted_emails():
    scene = inbox()
    X, _, y, _ = scene.data
    assert sorted(y[scene.line(*intro.LINE)(X) != y]) == [0, 0, 1]
    assert list(y[3:6]) == [0, 1, 1], "the labels in the table of features"
    assert scene.memoriser(np.array([intro.NEW_EMAIL])) == 1


def test_the_memoriser_is_worse_in_the_long_run_too():
    scene = inbox()
    assert intro.expected_loss(scene.memoriser) > 1.5 * intro.expected_loss(scene.line(*intro.LINE))


@pytest.mark.parametrize("make", [inbox, tumours, rings])
def test_every_point_is_inside_its_plot(make):
    scene = make()
    X = np.vstack([scene.data.X_train, scene.data.X_test])
    for column, axis in zip(X.T, (scene.x, scene.y), strict=True):
        assert axis.low <= column.min() <= column.max() <= axis.high


def settings_that_meet(lab, challenge_id, sliders, **fixed):
    challenge = next(c for c in lab.challenges() if c.id == challenge_id)
    bench = Bench(lab)
    moving = [control for control in bench.controls if control.key in sliders]
    grids = [map(c.snap, np.arange(c.low, c.high + c.step / 2, c.step)) for c in moving]
    states = (
        {**bench.settings, **fixed, **dict(zip(sliders, at, strict=True))} for at in product(*grids)
    )
    met = [state for state in states if challenge.is_met(state)]
    assert met
    return met


def test_every_line_that_fits_the_tumours_well_does_worse_on_the_test_set():
    scene = tumours()
    X, X_test, y, y_test = scene.data
    for state in settings_that_meet(
        BoundaryLab(), "held-out", ("angle", "shift"), data=TUMOURS, open=1
    ):
        line = scene.line(state["angle"], state["shift"])
        assert zero_one_loss(y_test, line(X_test)) > zero_one_loss(y, line(X))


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
    stairs, valley = (np.diff(plot.chart.layers[0].y) for (plot,) in losses.training_landscapes())
    assert np.mean(stairs == 0) > 0.9
    assert np.count_nonzero(np.diff(np.sign(valley))) == 1
