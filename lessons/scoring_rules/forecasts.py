"""Forecasts with their outcomes, and the reliability diagram that the lesson and the lab share."""

from functools import cache
from typing import NamedTuple, Self

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Points
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import translator
from engine import datasets
from engine.arrays import Counts, Floats
from engine.calibration import reliability_curve
from engine.fitting.logistic_regression import LogisticRegression
from engine.logistic import sigmoid
from engine.naive_bayes import GaussianNB

_ = translator(__file__)

TUMOURS = "breast-cancer"
FEW = 10


class Forecasts(NamedTuple):
    y: Counts
    p: Floats

    @classmethod
    def tally(cls, *groups: tuple[float, int, int]) -> Self:
        """From groups of (forecast, days, rainy days)."""
        y = np.concatenate([np.arange(days) < rainy for _p, days, rainy in groups])
        p = np.concatenate([np.full(days, p) for p, days, _rainy in groups])
        return cls(y.astype(np.int64), p)

    def diagram(self, title: str, bins: int) -> Chart:
        forecasts, frequencies, counts = reliability_curve(self.y, self.p, bins)
        few = counts < FEW
        layers: list[Line | Points] = [
            Line([0, 1], [0, 1], Ink.FAINT),
            Line(forecasts, frequencies, Ink.CLASS_1),
            Points(forecasts[few], frequencies[few], Ink.TEXT, "×"),
            Points(forecasts[~few], frequencies[~few], Ink.ACCENT, "●"),
        ]
        legend = [Inked(_("× under {few} cases").format(few=FEW), Ink.TEXT)] if few.any() else []
        return Chart(title, Axis.unit(_("said")), Axis.unit(_("seen")), layers, legend)


class Forecaster(NamedTuple):
    y: Counts
    log_odds: Floats

    def forecasts(self, confidence: float = 1) -> Forecasts:
        """A confidence above 1 pushes every forecast away from 0.5; below 1, towards it."""
        return Forecasts(self.y, sigmoid(confidence * self.log_odds))


@cache
def simulated(days: int = 20_000) -> Forecaster:
    """Calibrated by construction: each day's rain is drawn with the forecast probability."""
    random = np.random.RandomState(0)
    log_odds = random.logistic(size=days)
    return Forecaster((random.uniform(size=days) < sigmoid(log_odds)).astype(np.int64), log_odds)


@cache
def naive_bayes() -> Forecaster:
    """Forecasts of "malignant", which the data set calls 0."""
    data = datasets.load(TUMOURS)
    joint = GaussianNB().fit(data.X_train, data.y_train).joint_log_likelihood(data.X_test)
    return Forecaster(1 - data.y_test, joint[:, 0] - joint[:, 1])


def base_rate() -> Forecasts:
    """The training set's share of malignant tumours, whatever the tumour."""
    data = datasets.load(TUMOURS)
    return Forecasts(1 - data.y_test, np.full(len(data.y_test), 1 - data.y_train.mean()))


@cache
def logistic() -> Forecaster:
    data = datasets.load(TUMOURS)
    model = LogisticRegression(l2=1).fit(data.X_train, 1 - data.y_train)
    return Forecaster(1 - data.y_test, model.log_odds(data.X_test))
