"""The pictures of a screening test that the lesson and the lab share."""

import math

import numpy as np

from coursekit.authoring.charts import Axis, Bar, BarList, Chart, HeatMap, Line, Marker, Plot
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import translator
from engine.metrics import Confusion, expected_counts

_ = translator(__file__)

LARGEST_BETA = 4
_MULTITUDE = 10**7
"""So many people that rounding to whole ones leaves no mark on a curve."""


def matrix(counts: Confusion, title: str) -> HeatMap:
    names = (_("TN"), _("FP"), _("FN"), _("TP"))
    cells = [f"{name} {count}" for name, count in zip(names, counts, strict=True)]
    # The square root keeps a rare class from fading out of sight.
    shades = [math.sqrt(count / counts.total) for count in counts]
    rows, columns = (_("true 0"), _("true 1")), (_("predicted 0"), _("predicted 1"))
    return HeatMap(title, rows, columns, [cells[:2], cells[2:]], [shades[:2], shades[2:]])


def metric_bars(counts: Confusion, beta: float) -> BarList:
    metrics = [
        (_("accuracy"), counts.accuracy, Ink.TEXT),
        (_("baseline"), counts.baseline, Ink.FAINT),
        (_("specificity"), counts.specificity, Ink.MUTED),
        (_("recall"), counts.recall, Ink.CLASS_1),
        (_("precision"), counts.precision, Ink.CLASS_0),
        ("F1", counts.f1, Ink.MUTED),
        (_("F-beta"), counts.f_beta(beta), Ink.ACCENT),
    ]
    bars = [Bar(name, value, ink, f"{value:.3f}") for name, value, ink in metrics]
    return BarList(_("Metrics"), bars, reach=1)


def prevalence_chart(sensitivity: float, specificity: float) -> Chart:
    # Squared, to put more points where precision climbs fastest.
    shares = np.linspace(0.01, 1, 60) ** 2
    tests = [expected_counts(_MULTITUDE, share, sensitivity, specificity) for share in shares]
    layers = [
        Line(shares, [counts.recall for counts in tests], Ink.CLASS_1),
        Line(shares, [counts.precision for counts in tests], Ink.CLASS_0),
    ]
    legend = [Inked(_("◆ precision"), Ink.CLASS_0), Inked(_("■ recall"), Ink.CLASS_1)]
    return Chart("", Axis.unit(_("prevalence")), Axis.unit(), layers, legend)


def prevalence_plot(chart: Chart, counts: Confusion) -> Plot:
    marks = (
        Marker(counts.prevalence, counts.recall, "■", Ink.CLASS_1),
        Marker(counts.prevalence, counts.precision, "◆", Ink.CLASS_0),
    )
    return Plot(chart, marks, x_control="prevalence")


def beta_chart(counts: Confusion) -> Chart:
    betas, ends = np.linspace(0, LARGEST_BETA, 60), [0, LARGEST_BETA]
    layers = [
        Line(ends, [counts.precision] * 2, Ink.CLASS_0),
        Line(ends, [counts.recall] * 2, Ink.CLASS_1),
        Line(betas, [counts.f_beta(beta) for beta in betas], Ink.TEXT),
    ]
    x = Axis(0, LARGEST_BETA, tuple(range(LARGEST_BETA + 1)), "β")
    return Chart(_("F-beta"), x, Axis.unit(), layers)


def beta_plot(chart: Chart, counts: Confusion, beta: float) -> Plot:
    """Each limit is named at the end where the curve is furthest from it."""
    marks = (
        Marker(0, counts.recall, _("recall"), Ink.CLASS_1),
        Marker(LARGEST_BETA, counts.precision, _("precision"), Ink.CLASS_0),
        Marker(beta, counts.f_beta(beta)),
    )
    return Plot(chart, marks, x_control="beta")
