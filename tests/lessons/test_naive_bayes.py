"""The claims of the lesson `naive-bayes` and its lab."""

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import GaussianNB

from coursekit.authoring.charts import Line
from coursekit.authoring.labs import LabState
from coursekit.course.contents import course
from lessons.naive_bayes.figures import true_probability
from lessons.naive_bayes.fitted import Fitted
from tui.render.plots.panel import render_panel


def test_the_baseline_of_the_clouds_learns_from_the_training_labels():
    fitted = Fitted("two-features")
    data = fitted.data
    dummy = DummyClassifier().fit(data.X_train, data.y_train)
    assert fitted.baseline == dummy.score(data.X_test, data.y_test) == 0.4


@pytest.mark.parametrize("correlation", [0.5, 0, -0.5])
def test_what_a_correlation_within_the_classes_does_to_a_claim_of_nine_in_ten(correlation):
    random, covariance = np.random.default_rng(0), [[1, correlation], [correlation, 1]]
    y = random.integers(0, 2, 200_000)
    X = random.multivariate_normal([0, 0], covariance, len(y)) + y[:, None]
    claimed = GaussianNB().fit(X, y).predict_proba(X)[:, 1]
    seen = y[abs(claimed - 0.9) < 0.01].mean()
    assert seen == pytest.approx(true_probability(0.9, correlation), abs=0.015)


def test_the_first_bells_of_naive_bayes_are_drawn_down_to_their_tails():
    [[plot]] = course()["naive-bayes"].lesson.picture("bell")
    for bell in (layer.y for layer in plot.chart.layers if isinstance(layer, Line)):
        assert np.nan_to_num(bell[[0, -1]]).max() < np.nanmax(bell) / 10


def test_the_iris_species_are_named_in_full_in_the_lab(language):
    state = LabState(course()["naive-bayes"].lesson.make_lab())
    state.set("data", 1)
    shown = "".join(line.text for line in render_panel(state.view().panel, 78, 14))
    assert "○ setosa ▲ versicolor ■ virginica" in " ".join(shown.split())
