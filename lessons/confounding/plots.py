"""The plots that the lesson and its lab share."""

from collections.abc import Mapping

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Marker, Plot, Points
from coursekit.authoring.ink import CLASS_GLYPHS, CLASS_INKS, Ink, Inked, class_keys
from coursekit.i18n import translator
from engine.intervals import Interval
from lessons.confounding.students import Effect, School

_ = translator(__file__)

_WIDEST = 300
"""An interval is a dash in each cell, which keeps it level with its estimate."""


def pass_rates(school: School) -> Plot:
    layers: list[Line | Points] = []
    inks, glyphs = (*CLASS_INKS[:2], Ink.ACCENT), (*CLASS_GLYPHS[:2], "◆")
    for rates, ink, glyph in zip(school.pass_rates, inks, glyphs, strict=True):
        layers += [Line([0, 1], rates, ink), Points([0, 1], rates, ink, glyph)]
    legend = [*class_keys(_("ahead"), _("behind")), Inked(_("◆ all"), Ink.ACCENT)]
    x = Axis(-0.1, 1.1, (0, 1), _("tutored"), least_step=1)
    return Plot(Chart(_("Pass rate"), x, Axis.unit(), layers, legend))


def intervals(title: str, x: Axis, none: float, rows: Mapping[str, tuple[float, Interval]]) -> Plot:
    """Each estimate on its interval, under its name. An upright line marks no effect."""
    layers: list[Line | Points] = [Line([none, none], [0, len(rows)], Ink.MUTED)]
    marks = []
    for place, (name, (estimate, interval)) in enumerate(reversed(list(rows.items()))):
        y = place + 0.35
        along = np.linspace(max(interval.low, x.low), min(interval.high, x.high), _WIDEST)
        centre = min(max(estimate, x.low), x.high)
        # An interval that stops just short of the upright goes under it, or it would seem to cross.
        depth = len(layers) if interval.low <= none <= interval.high else 0
        layers.insert(depth, Points(along, np.full(_WIDEST, y), Ink.TEXT, "─"))
        layers += [Points([centre], [y], Ink.ACCENT, "◆")]
        marks.append(Marker(centre, y, name, Ink.TEXT, above=True))
        if interval.high > x.high:
            marks.append(Marker(x.high, y, "→", Ink.TEXT))
    return Plot(Chart(title, x, Axis(0, len(rows), ()), layers), tuple(marks))


def odds_ratios(effects: Mapping[str, Effect]) -> Plot:
    rows = {name: (effect.ratio, effect.interval) for name, effect in effects.items()}
    x = Axis(0, 6, tuple(range(7)), least_step=1)
    return intervals(_("Odds ratio, with 95% interval"), x, 1, rows)
