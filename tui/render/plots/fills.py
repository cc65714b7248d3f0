"""What fills a chart's cells from below: solid bars, and the area under a curve."""

import numpy as np

from coursekit.authoring.charts import Area, Axis, Bars
from engine.arrays import Floats

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def _centres(axis: Axis, cells: int) -> Floats:
    return axis.low + (np.arange(cells) + 0.5) / cells * (axis.high - axis.low)


def bar_rows(bars: Bars, x: Axis, y: Axis, columns: int, rows: int) -> list[str]:
    """Top row first. A bar that is not empty gets at least an eighth of a cell."""
    bins = np.searchsorted(np.asarray(bars.edges), _centres(x, columns))
    heights = np.pad(np.nan_to_num(np.asarray(bars.heights, np.float64)), 1, constant_values=y.low)
    shares = (np.clip(heights[bins], y.low, y.high) - y.low) / (y.high - y.low)
    eighths = np.maximum(np.round(8 * rows * shares), shares > 0).astype(int)
    return [
        "".join(_EIGHTHS[n] for n in np.clip(eighths - 8 * row, 0, 8))
        for row in reversed(range(rows))
    ]


def cells_under(area: Area, x: Axis, y: Axis, columns: int, rows: int) -> list[list[bool]]:
    """Whether each cell's centre lies under the curve, top row first."""
    across, up = np.asarray(area.x, np.float64), np.asarray(area.y, np.float64)
    tops = np.interp(_centres(x, columns), across, up, left=-np.inf, right=-np.inf)
    under: list[list[bool]] = (_centres(y, rows)[::-1, None] <= tops).tolist()
    return under
