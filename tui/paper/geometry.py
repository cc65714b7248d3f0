"""What both the words and the picture need to work out from a plot."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from coursekit.authoring.charts import Area, Axis, Bars, Chart, Line, Points
from engine.arrays import Floats


def pieces(x: ArrayLike, y: ArrayLike) -> list[Floats]:
    """The unbroken runs of finite points, each of shape (n, 2)."""
    points = np.column_stack([x, y]).astype(float)
    runs = itertools.groupby(points, key=lambda point: bool(np.isfinite(point).all()))
    return [np.array(list(run)) for is_finite, run in runs if is_finite]


def layers_of(chart: Chart) -> list[Line | Points | Bars | Area]:
    """A level row of dashes is how a terminal draws a solid line, so here it is one."""
    layers = []
    for layer in chart.layers:
        if isinstance(layer, Points) and layer.glyph == "─" and len(np.unique(layer.y)) == 1:
            x, y = np.asarray(layer.x), np.asarray(layer.y)
            layer = Line([x.min(), x.max()], [y[0], y[0]], layer.ink)
        layers.append(layer)
    return layers


def along(axis: Axis, fractions: ArrayLike) -> Floats:
    return np.asarray(axis.low + np.multiply(fractions, axis.high - axis.low), dtype=float)


def winners(chart: Chart, xs: Floats, ys: Floats) -> list[list[tuple[int, int, int]]]:
    """For each y, the runs of one predicted class: (class, first x's index, last's + 1)."""
    assert chart.regions
    grid = np.stack(np.meshgrid(xs, ys), axis=-1)
    rows = []
    for row in chart.regions(grid.reshape(-1, 2)).argmax(axis=1).reshape(grid.shape[:2]):
        edges = [0, *(np.flatnonzero(np.diff(row)) + 1).tolist(), len(row)]
        rows.append([(int(row[start]), start, end) for start, end in itertools.pairwise(edges)])
    return rows
