"""The four scoring rules, and the plot of an expected loss that the lesson and the lab share."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from coursekit.authoring.charts import Axis, Chart, Line, Marker
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import translator
from engine import scoring_rules
from engine.arrays import Floats

_ = translator(__file__)

REPORTS = np.linspace(0.002, 0.998, 200)


class ScoringRule(NamedTuple):
    expected: Callable[[ArrayLike, ArrayLike], Floats]
    top: float = 1
    """Where its plot ends."""

    def cost(self, q: float, p: float) -> float:
        return float(self.expected(q, p))

    def chart(self, title: str, q: float, show_report: bool = False) -> Chart:
        """The expected loss of every report, when the truth is q."""
        legend = [Inked(_("○ truth"), Ink.CLASS_0), Inked(_("◆ you"), Ink.ACCENT)]
        return Chart(
            title,
            Axis.unit(_("report p")),
            Axis(0, self.top, (0, self.top / 2, self.top)),
            [Line(REPORTS, self.expected(q, REPORTS), Ink.TEXT)],
            legend if show_report else legend[:1],
        )

    def truth(self, q: float) -> Marker:
        return Marker(q, self.cost(q, q), "○", Ink.CLASS_0)


BRIER = ScoringRule(scoring_rules.expected_brier)
LOG = ScoringRule(scoring_rules.expected_log_loss, top=2)
ZERO_ONE = ScoringRule(scoring_rules.expected_zero_one)
ABSOLUTE = ScoringRule(scoring_rules.expected_absolute_error)
