"""Cases with their true classes and scores, and the histograms that a threshold cuts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Counts, Floats
from engine.metrics import Confusion, apply_threshold, confusion_counts
from exercises.i18n import translator
from lessons.charts import Axis, Bars, Chart, Plot, Rule
from lessons.ink import CLASS_INKS

_ = translator(__file__)

EDGES = np.arange(21) / 20
"""Made by division, so that a score of 0.15 falls in the bin that starts at 0.15."""


@dataclass(frozen=True, eq=False)
class Scored:
    """It keeps its charts, whose words are translated: make it afresh for another language."""

    y: Counts
    scores: Floats

    def counts(self, threshold: float) -> Confusion:
        return confusion_counts(self.y, apply_threshold(self.scores, threshold))

    def class_names(self) -> tuple[str, str]:
        return _("Negatives (true 0)"), _("Positives (true 1)")

    @cached_property
    def histograms(self) -> list[Chart]:
        charts = []
        for label, title in enumerate(self.class_names()):
            heights = np.histogram(self.scores[self.y == label], EDGES)[0]
            bars = Bars(EDGES, heights, CLASS_INKS[label], solid=label == 1)
            x, y = Axis.unit(_("score")), Axis.up_to(heights.max())
            charts.append(Chart(title, x, y, [bars], show_x_axis=label == 1))
        return charts

    def histogram_plots(self, threshold: float) -> list[Plot]:
        rules = [Rule(threshold, _("TN"), _("FP")), Rule(threshold, _("FN"), _("TP"))]
        return [
            Plot(chart, (rule,), x_control="threshold")
            for chart, rule in zip(self.histograms, rules, strict=True)
        ]
