"""A one-feature logistic model on its three scales, as the lesson and the lab both draw it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Marker, Plot
from coursekit.authoring.ink import Ink
from coursekit.i18n import translator
from engine.logistic import sigmoid

_ = translator(__file__)

OLDEST = 80
START, END = "○", "◆"


def marks_at(scale: Callable[[float], float], start: float, end: float) -> tuple[Marker, Marker]:
    return Marker(start, scale(start), START), Marker(end, scale(end), END)


@dataclass(frozen=True)
class Model:
    intercept: float
    slope: float

    def log_odds(self, x: float) -> float:
        return round(self.intercept + self.slope * x, 12) + 0.0  # So that 0 never shows as -0.

    def odds(self, x: float) -> float:
        return math.exp(self.log_odds(x))

    def probability(self, x: float) -> float:
        return float(sigmoid(self.log_odds(x)))

    def plots(self, start: float, end: float) -> list[Plot]:
        """Log-odds, odds and probability against age, each marked at two ages."""
        ages = np.linspace(0, OLDEST, 2 * OLDEST + 1)
        reach = max(4, 2 * math.ceil(max(abs(self.log_odds(x)) for x in (0, OLDEST)) / 2))
        scales = [
            (_("Log-odds"), self.log_odds, Axis(-reach, reach, (-reach, 0, reach))),
            (_("Odds"), self.odds, Axis.up_to(2 * max(self.odds(start), self.odds(end), 2))),
            (_("Probability"), self.probability, Axis.unit()),
        ]
        age = Axis(0, OLDEST, (0, OLDEST / 2, OLDEST), _("age"))
        return [
            Plot(
                Chart(title, age, axis, [Line(ages, [scale(x) for x in ages], Ink.TEXT)]),
                marks_at(scale, start, end),
                x_control="x",
            )
            for title, scale, axis in scales
        ]


MEME = Model(intercept=2.5, slope=-0.08)
