"""A classifier's decision regions: background shades, and the boundary between them."""

from collections.abc import Callable

import numpy as np
from rich.style import Style

from coursekit.authoring.charts import Axis, Points
from coursekit.authoring.ink import CLASS_INKS, Ink
from engine.arrays import Floats
from tui.render import theme

Classifier = Callable[[Floats], Floats]


def _grid(x: Axis, y: Axis, columns: int, rows: int) -> Floats:
    """The centre of each cell, top row first: shape (rows, columns, 2)."""
    across = x.low + (np.arange(columns) + 0.5) / columns * (x.high - x.low)
    down = y.high - (np.arange(rows) + 0.5) / rows * (y.high - y.low)
    return np.stack(np.meshgrid(across, down), axis=-1)


def shades(classify: Classifier, x: Axis, y: Axis, columns: int, rows: int) -> list[list[Style]]:
    probabilities = classify(_grid(x, y, columns, rows).reshape(-1, 2))
    certainty = 2 * np.clip(probabilities.max(axis=1), 0.5, 1) - 1
    inks = [CLASS_INKS[label] for label in probabilities.argmax(axis=1)]
    flat = list(map(theme.shade, inks, certainty.tolist()))
    return [flat[row * columns : (row + 1) * columns] for row in range(rows)]


def boundary(classify: Classifier, x: Axis, y: Axis, columns: int, rows: int) -> Points:
    """The braille dots at which the winning class changes."""
    grid = _grid(x, y, 2 * columns, 4 * rows)
    winners = classify(grid.reshape(-1, 2)).argmax(axis=1).reshape(grid.shape[:2])
    changes = np.zeros(winners.shape, dtype=bool)
    changes[1:] |= winners[1:] != winners[:-1]
    changes[:, 1:] |= winners[:, 1:] != winners[:, :-1]
    return Points(grid[changes][:, 0], grid[changes][:, 1], Ink.TEXT, "braille")
