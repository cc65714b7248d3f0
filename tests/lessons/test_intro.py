"""The claims of the lesson `intro` and its lab."""

import numpy as np
import pytest

from engine.losses import zero_one_loss
from lessons.intro import figures as intro
from lessons.intro.lab import TUMOURS, BoundaryLab
from lessons.intro.scenes import inbox, rings, tumours
from tests.support.lessons import settings_that_meet


def test_the_two_sides_of_a_line_are_shaded_at_full_strength():
    scene = inbox()
    regions = scene.chart("", scene.line(90, 0)).regions
    assert regions(np.array([[20, 0], [20, 6]])).tolist() == [[1, 0], [0, 1]]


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


def test_every_line_that_fits_the_tumours_well_does_worse_on_the_test_set():
    scene = tumours()
    X, X_test, y, y_test = scene.data
    for state in settings_that_meet(
        BoundaryLab(), "held-out", ("angle", "shift"), data=TUMOURS, open=1
    ):
        line = scene.line(state["angle"], state["shift"])
        assert zero_one_loss(y_test, line(X_test)) > zero_one_loss(y, line(X))
