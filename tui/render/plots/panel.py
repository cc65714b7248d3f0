"""Lays a panel's plots out in a rectangle of cells."""

from dataclasses import dataclass

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from coursekit.authoring.charts import BarList, Chart, Figure, HeatMap, Panel, Plot, Table
from coursekit.i18n import _
from tui.render import theme
from tui.render.plots.plotext_adapter import GUTTER
from tui.render.plots.render import Canvas, frame_rows, render_plot
from tui.render.plots.tables import bar_lines, heat_map_lines, table_lines

WIDEST_TABLE = 56
_GAP = 2
_SMALLEST_CANVAS = 2
_NEVER_TOO_TALL = 12
# A cell is about twice as tall as it is wide. A little wider than square shows more detail.
_SQUARE_COLUMNS_PER_ROW = 3


@dataclass(frozen=True)
class Placed:
    figure: Figure
    region: Region

    def point_under(self, x: int, y: int) -> dict[str, float]:
        """The settings that a click on this cell asks for."""
        plot = self.figure
        if not (isinstance(plot, Plot) and self.region.contains(x, y)):
            return {}
        point = self._canvas(plot).point_at(x - self.region.x - GUTTER, y - self.region.y - 1)
        pairs = zip((plot.x_control, plot.y_control), point, strict=True)
        return {key: value for key, value in pairs if key}

    def lines(self) -> list[Strip]:
        width, height = self.region.size
        match self.figure:
            case Plot() as plot:
                canvas = self._canvas(plot)
                fits = min(canvas.columns, canvas.rows) >= _SMALLEST_CANVAS
                return render_plot(plot, canvas) if fits else []
            case Table() as table:
                return table_lines([table], min(width, WIDEST_TABLE))
            case BarList() as bars:
                return bar_lines(bars, width, height)
            case HeatMap() as grid:
                return heat_map_lines(grid, width, height)

    def _canvas(self, plot: Plot) -> Canvas:
        width, height = self.region.size
        return Canvas(plot.chart, width - GUTTER, height - frame_rows(plot.chart))


def _fixed_rows(figure: Figure) -> int:
    if isinstance(figure, Table):
        return len(figure.rows)
    return frame_rows(figure.chart) if isinstance(figure, Plot) else 1


def _most_rows(chart: Chart, columns: int) -> int:
    """A narrow plot in a tall window would be stretched out of shape."""
    return max(round((columns - GUTTER) * (0.55 if chart.square else 0.8)), _NEVER_TOO_TALL)


def lay_out(panel: Panel, width: int, height: int) -> list[Placed]:
    placed, left = [], 0
    for index, stack in enumerate(panel):
        remaining = len(panel) - index
        columns = (width - left - _GAP * (remaining - 1)) // remaining
        growing = [figure for figure in stack if not isinstance(figure, Table)]
        rows, spare = divmod(max(height - sum(map(_fixed_rows, stack)), 0), len(growing) or 1)
        if isinstance(stack[0], Plot) and stack[0].chart.square:
            columns = min(columns, GUTTER + _SQUARE_COLUMNS_PER_ROW * rows)
        if isinstance(stack[0], Plot) and rows > (most := _most_rows(stack[0].chart, columns)):
            rows, spare = most, 0
        if any(isinstance(figure, Plot) and not figure.chart.show_x_axis for figure in stack):
            spare = 0  # Charts that are compared get the same height.
        top = 0
        for figure in stack:
            own = _fixed_rows(figure)
            if not isinstance(figure, Table):
                own += rows + 1 if spare > 0 else rows
                spare -= 1
            placed.append(Placed(figure, Region(left, top, columns, own)))
            top += own
        left += columns + _GAP
    return placed


def render_panel(panel: Panel, width: int, height: int) -> list[Strip]:
    lines: list[list[Segment]] = [[] for _row in range(height)]
    ends = [0] * height
    for place in lay_out(panel, width, height):
        left, top = place.region.offset
        own, room = place.lines(), min(place.region.height, height - top)
        if len(own) > room > 0:
            cut = _("and {count} more").format(count=len(own) - room + 1)
            own[room - 1 :] = [Strip([Segment(cut, theme.MUTED)])]
        for y, strip in zip(range(top, height), own, strict=False):
            if left > ends[y]:
                lines[y].append(Segment(" " * (left - ends[y]), theme.TEXT))
            lines[y] += strip
            ends[y] = max(left, ends[y]) + strip.cell_length
    return list(map(Strip, lines, ends))
