"""Adds round ticks to an axis that is drawn long."""

import math
from dataclasses import replace

from coursekit.authoring.charts import Axis

LONGEST_LABEL = 4


def with_more_ticks(axis: Axis, cells: int, least_gap: float) -> Axis:
    """The finest round step that keeps ticks this many cells apart, if it adds any."""
    per_cell = (axis.high - axis.low) / cells
    finest = max(least_gap * per_cell, axis.least_step)
    if len(axis.ticks) < 2 or not 0 < finest < math.inf:
        return axis
    scale = 10.0 ** math.floor(math.log10(finest))
    for step in (scale * n for n in (1, 2, 2.5, 5, 10, 20)):
        if step < finest or (axis.least_step and step % axis.least_step):
            continue
        first, last = math.ceil(axis.low / step - 1e-9), math.floor(axis.high / step + 1e-9)
        ticks = tuple(round(n * step, 12) for n in range(first, last + 1))
        if len(ticks) > len(axis.ticks) and all(len(f"{t:g}") <= LONGEST_LABEL for t in ticks):
            return replace(axis, ticks=ticks)
    return axis
