"""Lays a panel's plots out in a rectangle of cells."""

from dataclasses import dataclass

from textual.strip import Strip

from lessons.charts import Panel, Plot
from tui import theme
from tui.plots.plotext_adapter import GUTTER
from tui.plots.render import Canvas, frame_rows, render_plot

_GAP = 2
_SMALLEST_CANVAS = 2
# A cell is about twice as tall as it is wide. A little wider than square shows more detail.
_SQUARE_COLUMNS_PER_ROW = 3


@dataclass(frozen=True)
class Placed:
    plot: Plot
    canvas: Canvas
    left: int
    top: int
    """Where the plot's title row begins."""

    def cell_under(self, x: int, y: int) -> tuple[int, int]:
        return x - self.left - GUTTER, y - self.top - 1

    def contains(self, x: int, y: int) -> bool:
        column, row = self.cell_under(x, y)
        return 0 <= column < self.canvas.columns and 0 <= row < self.canvas.rows + 2


def lay_out(panel: Panel, width: int, height: int) -> list[Placed]:
    """Nothing is placed if the rectangle is too small to draw in."""
    placed, left = [], 0
    for index, stack in enumerate(panel):
        remaining = len(panel) - index
        columns = (width - left - _GAP * (remaining - 1)) // remaining - GUTTER
        rows, spare = divmod(height - sum(frame_rows(plot.chart) for plot in stack), len(stack))
        if min(columns, rows) < _SMALLEST_CANVAS:
            return []
        if stack[0].chart.square:
            columns = min(columns, _SQUARE_COLUMNS_PER_ROW * rows)
        top = 0
        for position, plot in enumerate(stack):
            canvas = Canvas(plot.chart, columns, rows + (position < spare))
            placed.append(Placed(plot, canvas, left, top))
            top += canvas.rows + frame_rows(plot.chart)
        left += GUTTER + columns + _GAP
    return placed


def render_panel(panel: Panel, width: int, height: int) -> list[Strip]:
    lines = [Strip([], 0)] * height
    for place in lay_out(panel, width, height):
        for y, strip in enumerate(render_plot(place.plot, place.canvas), start=place.top):
            lines[y] = Strip.join([lines[y].extend_cell_length(place.left, theme.TEXT), strip])
    return lines
