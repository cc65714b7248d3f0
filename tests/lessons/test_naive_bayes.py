"""The claims of the lesson `naive-bayes` and its lab."""

import numpy as np

from coursekit.authoring.charts import Line
from coursekit.authoring.labs import LabState
from coursekit.course.contents import course
from lessons.naive_bayes.fitted import Fitted
from tui.render.plots.panel import render_panel


def test_the_baseline_of_the_clouds_is_the_commoner_test_class():
    assert np.bincount(Fitted("two-features").data.y_test).tolist() == [54, 36]


def test_the_first_bells_of_naive_bayes_are_drawn_down_to_their_tails():
    [[plot]] = course()["naive-bayes"].lesson.picture("bell")
    for bell in (layer.y for layer in plot.chart.layers if isinstance(layer, Line)):
        assert np.nan_to_num(bell[[0, -1]]).max() < np.nanmax(bell) / 10


def test_the_iris_species_are_named_in_full_in_the_lab(language):
    state = LabState(course()["naive-bayes"].lesson.make_lab())
    state.set("data", 1)
    shown = "".join(line.text for line in render_panel(state.view().panel, 78, 14))
    assert "○ setosa ▲ versicolor ■ virginica" in " ".join(shown.split())
