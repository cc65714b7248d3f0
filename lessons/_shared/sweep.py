"""Scored cases at every threshold: the curves that the lesson and the lab share."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Marker, Plot, Points, Rule
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import translator
from engine.arrays import Floats
from engine.curves import precision_recall_curve
from engine.thresholds import break_even_threshold
from lessons._shared.scored import Scored, Span, count_axis, thinned

_ = translator(__file__)

GRID = Span().cut(100)
"""The thresholds that the lab's slider can reach."""
_METRIC_INKS = (Ink.CLASS_0, Ink.CLASS_1, Ink.MUTED)


class Sweep(Scored):
    def costs(self, thresholds: Floats, cost_fp: float, cost_fn: float) -> Floats:
        return self.ranking.costs(thresholds, cost_fp, cost_fn)

    def cost(self, threshold: float, cost_fp: float, cost_fn: float) -> float:
        return self.ranking.cost(threshold, cost_fp, cost_fn)

    @cached_property
    def grid(self) -> Floats:
        return self.span.cut(self.span.steps)

    @cached_property
    def _metrics_plot(self) -> Plot:
        grid = self.grid
        counts = [self.counts(threshold) for threshold in grid]
        # Where nothing is flagged, a precision of 0 is only a convention: leave it undrawn.
        curves = np.array(
            [(c.precision if c.flagged else np.nan, c.recall, c.f1) for c in counts]
        ).T
        lines = [Line(grid, curve, ink) for curve, ink in zip(curves, _METRIC_INKS, strict=True)]
        legend = list(map(Inked, (_("P precision"), _("R recall"), "F1"), _METRIC_INKS))
        initials = tuple(
            Marker(grid[at], curve[at], key.text.split()[0], key.ink)
            for curve, at, key in zip(curves, _clearest_spots(curves), legend, strict=True)
        )
        chart = Chart("", self.span.axis(_("threshold")), Axis.unit(), lines[::-1], legend)
        return Plot(chart, initials, x_control="threshold")

    def metrics_plot(self, threshold: float) -> Plot:
        plot = self._metrics_plot
        return replace(plot, marks=(Rule(threshold), *plot.marks))

    @cached_property
    def precision_recall_chart(self) -> Chart:
        precision, recall, _thresholds = precision_recall_curve(self.y, self.scores)
        prevalence = self.counts(0).prevalence
        # Keep the corners only: the points between them lie on the same vertical.
        moves = np.diff(recall) != 0
        corners = np.append(moves, True) | np.append(True, moves)
        layers = [
            Line([0, 1], [prevalence] * 2, Ink.FAINT),
            Line(*thinned(recall[corners], precision[corners]), Ink.TEXT),
        ]
        legend = [Inked(_("chance {share:.2f}").format(share=prevalence), Ink.MUTED)]
        return Chart(_("Precision"), Axis.unit(_("recall")), Axis.unit(), layers, legend)

    def precision_recall_plot(self, threshold: float) -> Plot:
        counts = self.counts(threshold)
        marks = (Marker(counts.recall, counts.precision),) if counts.flagged else ()
        return Plot(self.precision_recall_chart, marks)

    def cost_plot(self, threshold: float, cost_fp: float, cost_fn: float) -> Plot:
        return Plot(_cost_chart(self, cost_fp, cost_fn), (Rule(threshold),), x_control="threshold")


def _clearest_spots(curves: Floats) -> list[int]:
    """Where on the grid each curve is furthest from the others, away from the steep ends."""
    across = Span().cut(curves.shape[1] - 1)
    inside = (across >= 0.1) & (across <= 0.9)
    spots = []
    for position, curve in enumerate(curves):
        gaps = np.abs(np.delete(curves, position, axis=0) - curve).min(axis=0)
        spots.append(int(np.nanargmax(gaps * inside)))
    return spots


@lru_cache(maxsize=8)
def _cost_chart(cases: Sweep, cost_fp: float, cost_fn: float) -> Chart:
    costs = cases.costs(cases.grid, cost_fp, cost_fn)
    break_even = break_even_threshold(cost_fp, cost_fn)
    # The ends can cost so much that they would flatten the valley, so they may run off the top.
    y = count_axis(min(costs.max(), 2 * np.median(costs) or np.inf))
    layers: list[Line | Points] = [Line(cases.grid, costs, Ink.TEXT)]
    legend = []
    if cases.span == Span():  # The formula is for probabilities.
        layers.append(Points([break_even], [0], Ink.CLASS_1, "▴"))
        legend.append(Inked(_("▴ break-even {at:.2f}").format(at=break_even), Ink.CLASS_1))
    return Chart(_("Total cost"), cases.span.axis(_("threshold")), y, layers, legend)
