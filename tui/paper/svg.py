"""A plot as inline SVG. Its parts differ by shape or dash as well as colour, for a grey printer."""

from collections.abc import Iterator
from html import escape
from typing import assert_never

import numpy as np

from coursekit.authoring.charts import Area, Axis, Bars, Line, Marker, Plot, Points, Rule
from coursekit.authoring.ink import CLASS_INKS, Ink
from engine.arrays import Floats
from tui.paper.describe_plot import describe_plot, number
from tui.paper.geometry import along, layers_of, pieces, winners
from tui.render.plots.ticks import with_more_ticks

_LEFT, _RIGHT, _TOP, _BOTTOM, _LABEL = 40, 14, 8, 22, 16
_CHARACTER = 7
_FAR = 1e4
_CIRCLE = "m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0"
_TRIANGLE, _SQUARE, _DIAMOND = "m0-5.5l5 8.5h-10z", "m-3.5-3.5h7v7h-7z", "m0-6.5l6 6.5-6 6.5-6-6.5z"
_SHAPES = {
    "○": (_CIRCLE, "hollow"),
    "●": (_CIRCLE, "solid"),
    "△": (_TRIANGLE, "hollow"),
    "▲": (_TRIANGLE, "solid"),
    "□": (_SQUARE, "hollow"),
    "■": (_SQUARE, "solid"),
    "◆": (_DIAMOND, "solid"),
}


def ink_class(ink: Ink) -> str:
    return ink.name.lower().replace("_", "-")


def line_sample(ink: Ink) -> str:
    """For a key."""
    path = f'<path class="line {ink_class(ink)}" d="M0 5h26"/>'
    return f'<svg class="sample" viewBox="0 0 26 10" aria-hidden="true">{path}</svg>'


def as_svg(plot: Plot, width: int, height: int) -> str:
    """The sizes are those of the whole, and of the area inside the axes."""
    chart = plot.chart
    left = _LEFT + (_LABEL if chart.y.label else 0)
    inside = min(width - left - _RIGHT, height) if chart.square else width - left - _RIGHT
    canvas = _Canvas(plot, inside, height)
    whole = (left + inside + _RIGHT, _TOP + height + _BOTTOM + (_LABEL if chart.x.label else 0))
    # An inner picture cuts off what leaves it. Its margin keeps a line along an edge whole.
    wide, tall = inside + 4, height + 4
    window = f'<svg x="-2" y="-2" width="{wide}" height="{tall}" viewBox="-2 -2 {wide} {tall}">'
    return (
        f'<svg class="plot" role="img" aria-label="{escape(" ".join(describe_plot(plot)))}" '
        f'width="{whole[0]}" viewBox="{-left} {-_TOP} {whole[0]} {whole[1]}">'
        f"{''.join(canvas.axes())}{window}"
        f"{''.join(canvas.regions())}{''.join(canvas.layers())}</svg>"
        f"{''.join(canvas.marks())}</svg>"
    )


class _Canvas:
    def __init__(self, plot: Plot, width: int, height: int) -> None:
        self._plot, self._chart, self._width, self._height = plot, plot.chart, width, height

    def axes(self) -> Iterator[str]:
        chart, width, height = self._chart, self._width, self._height
        for tick in with_more_ticks(chart.x, width, 60).ticks:
            x = self._x(tick)
            yield f'<path class="grid" d="M{x:.1f} 0v{height + 4}"/>'
            yield _text(x, height + 12, number(tick, chart.x), "muted")
        for tick in with_more_ticks(chart.y, height, 30).ticks:
            y = self._y(tick)
            yield f'<path class="grid" d="M-4 {y:.1f}h{width + 4}"/>'
            yield _text(-7, y, number(tick, chart.y), "muted", "end")
        yield f'<path class="axis" d="M0 0V{height}H{width}"/>'
        yield _text(width / 2, height + _BOTTOM + 6, chart.x.label, "text")
        label = _text(-height / 2, -_LEFT - 6, chart.y.label.rstrip(", "), "text")
        yield f'<g transform="rotate(-90)">{label}</g>'

    def regions(self) -> Iterator[str]:
        chart = self._chart
        if not chart.regions:
            return
        xs = along(chart.x, (np.arange(self._width) + 0.5) / self._width)
        ys = along(chart.y, 1 - (np.arange(self._height) + 0.5) / self._height)
        shades, boundary = ["" for _ink in CLASS_INKS], ""
        above: list[int] = []
        for row, runs in enumerate(winners(chart, xs, ys)):
            classes = [k for k, start, end in runs for _column in range(start, end)]
            for k, start, end in runs:
                shades[k] += f"M{start} {row}H{end}v1H{start}z"
                boundary += f"M{start} {row}v1" if start else ""
            changes = (n for n, k in enumerate(above) if k != classes[n])
            boundary += "".join(f"M{column} {row}h1" for column in changes)
            above = classes
        for ink, path in zip(CLASS_INKS, shades, strict=True):
            yield f'<path class="shade {ink_class(ink)}" d="{path}"/>' if path else ""
        yield f'<path class="boundary" d="{boundary}"/>'

    def layers(self) -> Iterator[str]:
        """What the axes may cut off. Areas and bars go behind the lines."""
        floor = f"{self._y(0):.1f}"
        for layer in sorted(layers_of(self._chart), key=lambda layer: isinstance(layer, Line)):
            match layer:
                case Line():
                    path = "".join(f"M{self._joined(run)}" for run in pieces(layer.x, layer.y))
                    kind = "line"
                case Area():
                    path, kind = "", "area"
                    for run in pieces(layer.x, layer.y):
                        start = self._x(run[0, 0])
                        path += f"M{start:.1f} {floor} {self._joined(run)}V{floor}z"
                case Bars():
                    edges = np.asarray(layer.edges, dtype=float)
                    path = "".join(
                        f"M{self._x(left):.1f} {floor}V{self._y(top):.1f}"
                        f"H{self._x(right):.1f}V{floor}z"
                        for left, right, top in zip(
                            edges, edges[1:], np.nan_to_num(np.asarray(layer.heights)), strict=False
                        )
                        if top
                    )
                    kind = "bars" if layer.solid else "area"
                case Points():
                    continue
                case _:
                    assert_never(layer)
            yield f'<path class="{kind} {ink_class(layer.ink)}" d="{path}"/>'

    def marks(self) -> Iterator[str]:
        """Whole, even on the edge. As on screen, a marker beyond the axes stays at the edge."""
        for mark in (*layers_of(self._chart), *self._plot.marks):
            if isinstance(mark, Rule):
                x = min(max(self._x(mark.x), 0), self._width)
                yield f'<path class="rule accent" d="M{x:.1f} 0v{self._height}"/>'
                yield _text(x - 4, 7, mark.left, "accent label", "end")
                yield _text(x + 4, 7, mark.right, "accent label", "start")
            elif isinstance(mark, Marker) and mark.above:
                place = self._x(mark.x), self._y(mark.y) - _LABEL
                yield _text(*place, mark.glyph, f"{ink_class(mark.ink)} label")
            elif isinstance(mark, Points | Marker):
                for x, y in (point for run in pieces(mark.x, mark.y) for point in run):
                    is_inside = _holds(self._chart.x, x) and _holds(self._chart.y, y)
                    if is_inside or isinstance(mark, Marker):
                        yield self._glyph(x, y, mark.glyph.strip(), ink_class(mark.ink))

    def _glyph(self, x: float, y: float, glyph: str, ink: str) -> str:
        x, y = min(max(self._x(x), 0), self._width), min(max(self._y(y), 0), self._height)
        if len(glyph) > 1:  # A word begins at the point, unless it would then leave the plot.
            if x + _CHARACTER * len(glyph) > self._width:
                return _text(x + _CHARACTER / 2, y, glyph, f"{ink} label", "end")
            return _text(x - _CHARACTER / 2, y, glyph, f"{ink} label", "start")
        if glyph not in _SHAPES:
            return _text(x, y, glyph, f"{ink} label")
        shape, kind = _SHAPES[glyph]
        return f'<path class="{kind} {ink}" d="M{x:.1f} {y:.1f}{shape}"/>'

    def _joined(self, run: Floats) -> str:
        return " ".join(f"{self._x(x):.1f} {self._y(y):.1f}" for x, y in run)

    def _x(self, value: float) -> float:
        return _fraction(value, self._chart.x) * self._width

    def _y(self, value: float) -> float:
        return (1 - _fraction(value, self._chart.y)) * self._height


def _fraction(value: float, axis: Axis) -> float:
    return min(max((value - axis.low) / ((axis.high - axis.low) or 1), -_FAR), _FAR)


def _holds(axis: Axis, value: float) -> bool:
    return 0 <= _fraction(value, axis) <= 1


def _text(x: float, y: float, text: str, classes: str, anchor: str = "middle") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text class="{classes}" {place}>{escape(text)}</text>' if text.strip() else ""
