"""What a lesson or a lab wants drawn, with no word on how."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from coursekit.authoring.ink import CLASS_GLYPHS, CLASS_INKS, Ink, Inked
from engine.arrays import Counts, Floats, distinct


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: tuple[float, ...]
    label: str = ""
    least_step: float = 0
    """Between the ticks that are added where there is room: 1 for counts and for classes."""

    @classmethod
    def unit(cls, label: str = "") -> Self:
        return cls(0, 1, (0, 0.5, 1), label)

    @classmethod
    def around(cls, values: Floats, label: str) -> Self:
        """Out to the next half beyond the values, with a tick at each even number."""
        low, high = math.floor(2 * values.min()) / 2, math.ceil(2 * values.max()) / 2
        return cls(low, high, tuple(range(2 * math.ceil(low / 2), math.floor(high) + 1, 2)), label)

    @classmethod
    def up_to(cls, peak: float) -> Self:
        """From 0 to a round number that leaves the peak most of the height."""
        scale = 10 ** math.floor(math.log10(peak))
        top = scale * next(n for n in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if n * scale >= peak)
        return cls(0, top, (0, top))


@dataclass(frozen=True, eq=False)
class Line:
    x: ArrayLike
    y: ArrayLike
    ink: Ink


@dataclass(frozen=True, eq=False)
class Points:
    x: ArrayLike
    y: ArrayLike
    ink: Ink
    glyph: str


def scatter(X: Floats, y: Counts) -> list[Points]:
    """Two columns by class, in several rounds so that no class always hides another."""
    rounds = zip(np.array_split(X, 8), np.array_split(y, 8), strict=True)
    return [
        Points(rows[labels == k, 0], rows[labels == k, 1], CLASS_INKS[k], CLASS_GLYPHS[k])
        for turn, (rows, labels) in enumerate(rounds)
        for k in np.roll(distinct(y), turn)
    ]


@dataclass(frozen=True, eq=False)
class Bars:
    edges: ArrayLike
    heights: ArrayLike
    ink: Ink
    solid: bool
    """Dotted bars look lighter, so give classes that are compared the same kind."""


@dataclass(frozen=True, eq=False)
class Area:
    """Shades what lies under a curve, whose x must not decrease. It draws no line."""

    x: ArrayLike
    y: ArrayLike
    ink: Ink = Ink.FAINT


@dataclass(frozen=True, eq=False)
class Chart:
    """The part of a plot that is slow to draw. It is cached by identity, so reuse it."""

    title: str
    x: Axis
    y: Axis
    layers: Sequence[Line | Points | Bars | Area]
    legend: Sequence[Inked] = ()
    regions: Callable[[Floats], Floats] | None = None
    """Class probabilities (n, K) at points (n, 2): shades the background, draws the boundary."""
    show_x_axis: bool = True
    """False above another chart that has the same x axis."""
    square: bool = False


@dataclass(frozen=True)
class Marker:
    x: float
    y: float
    glyph: str = "◆"
    """A word works too, as a label. It is moved sideways to stay inside the plot."""
    ink: Ink = Ink.ACCENT
    above: bool = False
    """Centres a label just above the point, however large the plot is."""


@dataclass(frozen=True)
class Rule:
    """A vertical line, with an optional caption on each side of its top."""

    x: float
    left: str = ""
    right: str = ""


@dataclass(frozen=True)
class Plot:
    """A chart, with the marks that move laid over it."""

    chart: Chart
    marks: tuple[Marker | Rule, ...] = ()
    x_control: str | None = None
    y_control: str | None = None
    """The lab's sliders that a click on the plot sets."""


@dataclass(frozen=True)
class Table:
    align: str
    """`l` or `r` for each column."""
    rows: Sequence[Sequence[str | Inked]]
    fills_width: bool = True


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    ink: Ink = Ink.TEXT
    caption: str = ""
    """The value as it should be printed."""


@dataclass(frozen=True)
class BarList:
    """Horizontal bars from a shared zero, most important first. Any that do not fit are counted."""

    title: str
    bars: Sequence[Bar]
    reach: float = 0
    """The least value that the longest bar stands for. It keeps the scale still."""
    legend: Sequence[Inked] = ()


@dataclass(frozen=True)
class HeatMap:
    """A labelled grid of figures, each on a shade. The diagonal is shaded as right."""

    title: str
    row_labels: Sequence[str]
    column_labels: Sequence[str]
    cells: Sequence[Sequence[str]]
    strengths: Sequence[Sequence[float]]
    """From 0 to 1."""


Figure = Plot | Table | BarList | HeatMap
Panel = Sequence[Sequence[Figure]]
"""Columns side by side, each a stack of figures. A table takes the rows that it needs."""
