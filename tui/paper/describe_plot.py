"""A plot in words: its axes, and where each curve, point, bar and region lies."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import assert_never

import numpy as np

from coursekit.authoring.charts import Area, Axis, Bars, Chart, Line, Marker, Plot, Points, Rule
from coursekit.authoring.ink import CLASS_GLYPHS, Ink, Inked
from coursekit.i18n import _, ngettext
from engine.arrays import Floats
from tui.paper.geometry import along, layers_of, pieces, winners

_MOST_POINTS, _MOST_BARS, _MOST_TURNS, _NEIGHBOURS = 12, 24, 5, 5
_LEAST_TURN = 0.03
"""Of the axis. A smaller wobble is not told turn by turn."""
_SCAN_POINTS = 2000


def describe_plot(plot: Plot) -> list[str]:
    chart = plot.chart
    words = _Words(chart)
    lines = [
        _("Plot: {title}").format(title=chart.title) if chart.title else _("Plot"),
        _("Across: {x}. Up: {y}.").format(x=_axis(chart.x), y=_axis(chart.y)),
        *key_of(chart.legend),
    ]
    groups: dict[tuple[str, Ink], list[Floats]] = defaultdict(list)
    for part in (*layers_of(chart), *plot.marks):
        match part:
            case Points() | Marker():
                for run in pieces(part.x, part.y):
                    groups[part.glyph.strip(), part.ink].append(run)
            case Line():
                lines += [words.line(run, part.ink) for run in pieces(part.x, part.y)]
            case Area():
                lines += map(words.area, pieces(part.x, part.y))
            case Bars():
                lines.append(words.bars(part))
            case Rule():
                lines.append(words.rule(part))
            case _:
                assert_never(part)
    points = [(glyph, ink, np.concatenate(runs)) for (glyph, ink), runs in groups.items()]
    lines += [words.points(*group) + words.nearest(group, points) for group in points]
    return [*lines, *words.regions()]


def key_of(legend: Sequence[Inked]) -> list[str]:
    entries = "; ".join(entry.text.strip() for entry in legend)
    return [_("Key: {entries}.").format(entries=entries)] if legend else []


def number(value: float, axis: Axis) -> str:
    """To about a thousandth of the axis, which is finer than any drawing of it."""
    places = max(3 - math.ceil(math.log10(abs(axis.high - axis.low) or 1)), 0)
    rounded = round(float(value), places) + 0.0  # Adding 0 turns -0 into 0.
    return np.format_float_positional(rounded, places, trim="-").replace("-", "−")


def _axis(axis: Axis) -> str:
    ends = _("from {low} to {high}").format(
        low=number(axis.low, axis), high=number(axis.high, axis)
    )
    return f"{axis.label.rstrip(', ')}, {ends}" if axis.label else ends


def turns(values: Floats, least: float) -> list[int]:
    """The positions of both ends, and of each peak and valley that stands out by `least`."""
    found, direction, extreme = [0], 0.0, 0
    for position, value in enumerate(values):
        change = value - values[extreme]
        if change * direction > 0:
            extreme = position
        elif abs(change) > least:
            found += [extreme] if direction else []
            direction, extreme = np.sign(change), position
    return [*found, len(values) - 1]


class _Words:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._spans = np.array([abs(axis.high - axis.low) or 1 for axis in (chart.x, chart.y)])

    def line(self, run: Floats, ink: Ink) -> str:
        x, y = run.T
        if len(run) == 2 and y[0] == y[1]:
            words = _("level at {y}, from {start} to {end} across")
            shape = words.format(y=self._y(y[0]), start=self._x(x[0]), end=self._x(x[1]))
        elif len(run) <= _MOST_POINTS:
            shape = _("joins {points}").format(points=self._list(run))
        elif (np.diff(x) >= 0).all() or (np.diff(x) <= 0).all():
            shape = self._curve(run)
        else:
            return self._path(run)
        # One that runs leftwards is a path, and its colour in the key may name only its start.
        name = self._name(ink) if x[0] <= x[-1] else ""
        return _("Line{name}: {shape}.").format(name=name, shape=shape)

    def area(self, run: Floats) -> str:
        lines = (layer for layer in self._chart.layers if isinstance(layer, Line))
        if any(np.array_equal(run, piece) for line in lines for piece in pieces(line.x, line.y)):
            words = _("The area under the line from {start} to {end} is shaded.")
            return words.format(start=self._point(run[0]), end=self._point(run[-1]))
        shape = self._curve(run) if len(run) > _MOST_POINTS else self._list(run)
        return _("The area under this outline is shaded: {shape}.").format(shape=shape)

    def bars(self, bars: Bars) -> str:
        edges, heights = np.asarray(bars.edges), np.asarray(bars.heights, dtype=float)
        name, filled = self._name(bars.ink), np.flatnonzero(np.nan_to_num(heights))
        if not len(filled):
            return _("Bars{name}: all are 0.").format(name=name)
        tallest, first, last = int(np.nanargmax(heights)), filled[0], filled[-1]
        said = _("Bars{name} from {start} to {end}. The tallest is {height}, at {left} to {right}.")
        said = said.format(
            name=name,
            start=self._x(edges[first]),
            end=self._x(edges[last + 1]),
            height=self._y(heights[tallest]),
            left=self._x(edges[tallest]),
            right=self._x(edges[tallest + 1]),
        )
        if last - first < _MOST_BARS:
            listed = ", ".join(map(self._y, heights[first : last + 1]))
            return f"{said} " + _("From the left: {heights}.").format(heights=listed)
        tops = np.column_stack([(edges[:-1] + edges[1:]) / 2, heights])[first : last + 1]
        return f"{said} " + _("Some of their tops: {points}.").format(points=self._spread(tops))

    def rule(self, rule: Rule) -> str:
        said = [_("An upright line at {x}.").format(x=self._x(rule.x))]
        sides = ((rule.left, _("On its left: {text}.")), (rule.right, _("On its right: {text}.")))
        return " ".join(said + [words.format(text=t.strip()) for t, words in sides if t.strip()])

    def points(self, glyph: str, ink: Ink, at: Floats) -> str:
        name = f"“{glyph}”" + (f" ({_('highlighted')})" if ink is Ink.WRONG else "")
        if len(at) <= _MOST_POINTS:
            words = ngettext(
                "{name} is at {points}.", "{count} of {name} are at {points}.", len(at)
            )
            return words.format(count=len(at), name=name, points=self._list(at))
        words = _("{count} of {name} lie between {low} and {high}, with their mean at {mean}.")
        low, high, mean = map(self._point, (at.min(axis=0), at.max(axis=0), at.mean(axis=0)))
        return words.format(count=len(at), name=name, low=low, high=high, mean=mean)

    def nearest(self, group: tuple[str, Ink, Floats], groups: list[tuple[str, Ink, Floats]]) -> str:
        """For a marked case in a scatter plot, the neighbours that an eye would see."""
        others = [(glyph, point) for glyph, _ink, at in groups if len(at) > 1 for point in at]
        if len(group[2]) > 1 or group[1] is not Ink.ACCENT or len(others) <= _MOST_POINTS:
            return ""
        others.sort(key=lambda other: math.hypot(*(other[1] - group[2][0]) / self._spans))
        glyphs = ", ".join(glyph for glyph, _point in others[:_NEIGHBOURS])
        return " " + _("Its neighbours on the plot, nearest first: {glyphs}.").format(glyphs=glyphs)

    def regions(self) -> Iterator[str]:
        chart = self._chart
        if not chart.regions:
            return
        yield _("The background shows the predicted class. From left to right:")
        xs = along(chart.x, np.linspace(0, 1, _SCAN_POINTS + 1))
        ys = along(chart.y, [0.9, 0.7, 0.5, 0.3, 0.1])
        for y, runs in zip(ys, winners(chart, xs, ys), strict=True):
            said = [
                _("{glyph} up to {x}").format(glyph=CLASS_GLYPHS[k], x=self._x(xs[end - 1]))
                for k, _start, end in runs
            ]
            yield _("At height {y}: {runs}.").format(y=self._y(y), runs=", ".join(said))

    def _curve(self, run: Floats) -> str:
        y = run[:, 1]
        stops = turns(y, _LEAST_TURN * self._spans[1])
        said = [_("starts at {point}").format(point=self._point(run[0]))]
        if len(stops) - 2 > _MOST_TURNS:
            words = _("goes up and down between its lowest, {low}, and its highest, {high}")
            low, high = self._point(run[y.argmin()]), self._point(run[y.argmax()])
            said += [words.format(low=low, high=high), self._leg(run[-1], 0)]
        else:
            for start, end in itertools.pairwise(stops):
                steps = np.diff(y[start : end + 1])
                is_uneven = min(steps.max(), -steps.min()) > self._spans[1] / 1000
                rise = 0 if self._y(y[end]) == self._y(y[start]) else y[end] - y[start]
                leg = self._leg(run[end], rise)
                said.append(f"{leg} {_('with small ups and downs')}" if is_uneven else leg)
        return ", ".join(said) + ". " + _("It passes {points}").format(points=self._spread(run))

    def _leg(self, end: Floats, rise: float) -> str:
        words = _("rises to {point}") if rise > 0 else _("falls to {point}")
        return (words if rise else _("goes on to {point}")).format(point=self._point(end))

    def _path(self, run: Floats) -> str:
        start, end, low, high = map(self._point, (run[0], run[-1], run.min(0), run.max(0)))
        if start == end:
            return _("A closed curve, which spans {low} to {high}.").format(low=low, high=high)
        words = _("A path from {start} to {end}, which spans {low} to {high}.")
        passes = _("It passes {points}").format(points=self._spread(run))
        return f"{words.format(start=start, end=end, low=low, high=high)} {passes}."

    def _spread(self, run: Floats) -> str:
        """Some of its own points: those nearest to each eighth of its length on the plot."""
        lengths = np.hypot(*(np.diff(run, axis=0) / self._spans).T).clip(max=0.25)
        travelled = np.concatenate([[0], lengths.cumsum()])
        wanted = np.linspace(0, travelled[-1], 9)[1:-1]
        return self._list(run[np.unique(np.abs(travelled - wanted[:, None]).argmin(axis=1))])

    def _name(self, ink: Ink) -> str:
        """What the key calls this colour, or else the one glyph that has it."""
        chart = self._chart
        names = [entry.text.strip() for entry in chart.legend if entry.ink is ink]
        glyphs = {p.glyph for p in chart.layers if isinstance(p, Points) and p.ink is ink}
        found = names or sorted(glyphs & set(CLASS_GLYPHS))
        return f" ({found[0]})" if len(found) == 1 else ""

    def _list(self, points: Floats) -> str:
        return ", ".join(map(self._point, points))

    def _point(self, point: Floats) -> str:
        return f"({self._x(point[0])}, {self._y(point[1])})"

    def _x(self, value: float) -> str:
        return number(value, self._chart.x)

    def _y(self, value: float) -> str:
        return number(value, self._chart.y)
