"""The three losses of a probability, and their curves, for the lesson and the lab."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from coursekit.authoring.charts import Axis, Chart, Line, Marker
from coursekit.authoring.ink import CLASS_GLYPHS, CLASS_INKS, Inked
from coursekit.i18n import translator
from engine.losses import brier_score, log_loss, zero_one_loss
from engine.metrics import apply_threshold

_ = translator(__file__)

# 0.007 and its mirror image carry the log loss up to the top of its plot.
_FORECASTS = np.union1d(np.linspace(0, 1, 201), [0.007, 0.993])


def thresholded_loss(y_true: ArrayLike, p: ArrayLike) -> float:
    return zero_one_loss(y_true, apply_threshold(p, 0.5))


@dataclass(frozen=True)
class Loss:
    name: str
    mean: Callable[[ArrayLike, ArrayLike], float]
    axis: Axis

    def of(self, label: int, p: float) -> float:
        return self.mean([label], [p])

    def marker(self, label: int, p: float) -> Marker:
        cost = self.of(label, p)
        return Marker(p, cost, "◆" if cost <= self.axis.high else "↑")

    def chart(self, label: int) -> Chart:
        curve = Line(_FORECASTS, [self.of(label, p) for p in _FORECASTS], CLASS_INKS[label])
        return Chart(self.name, Axis.unit("p"), self.axis, [curve], [outcome(label)])


def outcome(label: int) -> Inked:
    weather = _("rain") if label else _("dry")
    return Inked(f"{CLASS_GLYPHS[label]} {weather}", CLASS_INKS[label])


def losses() -> dict[str, Loss]:
    return {
        "zero_one": Loss("0-1", thresholded_loss, Axis.unit()),
        "brier": Loss("Brier", brier_score, Axis.unit()),
        "log": Loss(_("Log loss"), log_loss, Axis(0, 5, (0, 1, 3, 5))),
    }
