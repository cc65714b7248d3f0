"""Simulated test sets for two models whose true accuracies are known."""

from dataclasses import replace
from functools import cache

import numpy as np

from coursekit.authoring.charts import Axis, Bars, Chart, Line, Plot, Rule
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Slider
from engine.arrays import Counts, Floats
from engine.intervals import Interval

CELLS = np.array([312, 8, 24, 56])
"""Of 400 cases: both right, only A right, only B right, and both wrong."""
A_IS_RIGHT, B_IS_RIGHT = np.array([1, 1, 0, 0]), np.array([1, 0, 1, 0])
SIZES = (25, 50, 100, 200, 400, 800, 1600, 3200)
RESAMPLES = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


class SizeSlider(Slider):
    """Its value is a position in `SIZES`."""

    def shown(self, value: float) -> str:
        return str(SIZES[int(value)])


class ResampleSlider(Slider):
    """Its value is a position in `RESAMPLES`."""

    def shown(self, value: float) -> str:
        return str(RESAMPLES[int(value)])


def size_slider(label: str, default: int) -> Slider:
    return SizeSlider("size", label, 0, len(SIZES) - 1, 1, SIZES.index(default))


def resample_slider(label: str, default: int) -> Slider:
    return ResampleSlider("resamples", label, 0, len(RESAMPLES) - 1, 1, RESAMPLES.index(default))


def mean(cells: Counts, worth: Counts) -> Floats:
    """Over the cases, where a case of each cell is worth so much. Rows are test sets."""
    means: Floats = cells @ worth / cells.sum(axis=-1)
    return means


@cache
def drawn_cells(number: int, size: int) -> Counts:
    """The `number`th test set. A larger one begins with the cases of a smaller."""
    cases = np.random.RandomState(number).choice(4, size, p=CELLS / CELLS.sum())
    return np.bincount(cases, minlength=4)


def resampled_cells(cells: Counts, resamples: int, seed: int = 0) -> Counts:
    """Drawing cases with replacement and counting them by cell, in one step."""
    return np.random.RandomState(seed).multinomial(cells.sum(), cells / cells.sum(), resamples)


def histogram(title: str, values: Floats, x: Axis, interval: Interval, step: float) -> Plot:
    """With the interval's ends marked. The values are multiples of `step`, or are continuous."""
    width = step * max(round((x.high - x.low) / 50 / step), 1)
    edges = np.arange(x.low - step / 2, x.high + width, width)
    heights = np.histogram(values, edges)[0]
    bars = Bars(edges, heights, Ink.CLASS_0, solid=True)
    counts = replace(Axis.up_to(max(heights.max(), 1)), least_step=1)
    chart = Chart(title, x, counts, [bars])
    low, high = interval
    return Plot(chart, (Rule(low, left=f"{low:.3f}"), Rule(high, right=f"{high:.3f}")))


def upright(position: float, interval: Interval, ink: Ink) -> Line:
    return Line([position, position], interval, ink)


def key(name: str, figure: str) -> list[str | Inked]:
    return [Inked(name, Ink.MUTED), figure]
