"""Cases with their true classes and scores, and the histograms that a threshold cuts."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from coursekit.authoring.charts import Axis, Bars, Chart, Plot, Rule
from coursekit.authoring.ink import CLASS_GLYPHS, CLASS_INKS, Inked
from coursekit.i18n import translator
from engine.arrays import Counts, Floats, distinct
from engine.fitting.ranking import Ranking
from engine.metrics import Confusion

_ = translator(__file__)

_BINS = 20
_LONGEST_TICK = 4


class Span(NamedTuple):
    """The range that the scores are drawn over, and how many steps a slider takes across it."""

    low: float = 0
    high: float = 1
    steps: int = 100

    @classmethod
    def around(cls, scores: Floats) -> Self:
        """From 0 to 1 for probabilities. Otherwise, out to round numbers."""
        low, high = float(scores.min()), float(scores.max())
        if low >= 0 and high <= 1:
            return cls()
        unit = 10.0 ** math.floor(math.log10(max(high - low, abs(low) / 1e9, 1e-6)))
        first, last = math.floor(low / unit), math.floor(high / unit) + 1
        steps = (last - first) * (10 if last - first > 4 else 50)
        return cls(round(first * unit, 10), round(last * unit, 10), steps)

    def cut(self, pieces: int) -> Floats:
        """Made by division, so that a score of 0.15 falls in the bin that starts at 0.15."""
        return self.low + (self.high - self.low) * np.arange(pieces + 1) / pieces

    def axis(self, label: str) -> Axis:
        ticks = tuple(filter(_can_be_written, self.cut(2).tolist()))
        return Axis(self.low, self.high, ticks or (self.low,), label)


def _can_be_written(tick: float) -> bool:
    """A long tick is drawn with one digit, as 2e5."""
    return len(f"{tick:g}") <= _LONGEST_TICK or math.isclose(float(f"{tick:.0e}"), tick)


def count_axis(peak: float) -> Axis:
    axis = Axis.up_to(peak)
    if not _can_be_written(axis.high):
        axis = Axis.up_to(axis.high * 1.1)
    return replace(axis, least_step=1)


def thinned(x: Floats, y: Floats, most: int = 1000) -> tuple[Floats, Floats]:
    """No more of a curve's points than a terminal can show, evenly spread along it."""
    if len(x) <= most:
        return x, y
    travelled = np.cumsum(np.abs(np.diff(x, prepend=x[0])) + np.abs(np.diff(y, prepend=y[0])))
    reached = np.searchsorted(travelled, np.linspace(0, travelled[-1], most // 2))
    kept = distinct([reached, np.maximum(reached - 1, 0)])  # Both ends of any long stretch.
    return x[kept], y[kept]


@dataclass(frozen=True, eq=False)
class Scored:
    """It keeps its charts, whose words are translated: make it afresh for another language."""

    y: Counts
    scores: Floats

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.y, self.scores)

    @cached_property
    def span(self) -> Span:
        return Span.around(self.scores)

    def counts(self, threshold: float) -> Confusion:
        return self.ranking.counts(threshold)

    def class_names(self) -> tuple[str, str]:
        return _("Negatives (true 0)"), _("Positives (true 1)")

    @cached_property
    def histograms(self) -> list[Chart]:
        """On one scale and in one style, so that neither class looks larger than it is."""
        charts, edges = [], self.span.cut(_BINS)
        groups = self.ranking.negatives, self.ranking.positives
        heights = [np.histogram(group, edges)[0] for group in groups]
        x, y = self.span.axis(_("score")), count_axis(np.max(heights))
        for label, title in enumerate(self.class_names()):
            bars = Bars(edges, heights[label], CLASS_INKS[label], solid=True)
            size = Inked(f"{CLASS_GLYPHS[label]} {len(groups[label])}", CLASS_INKS[label])
            charts.append(Chart(title, x, y, [bars], [size], show_x_axis=label == 1))
        return charts

    def histogram_plots(self, threshold: float) -> list[Plot]:
        rules = [Rule(threshold, _("TN"), _("FP")), Rule(threshold, _("FN"), _("TP"))]
        return [
            Plot(chart, (rule,), x_control="threshold")
            for chart, rule in zip(self.histograms, rules, strict=True)
        ]
