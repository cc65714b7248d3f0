import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Marker, Panel, Plot
from coursekit.authoring.ink import Ink
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator

_ = translator(__file__)

X = np.linspace(-3.2, 3.2, 200)
ACROSS, UP = Axis(-3.2, 3.2, (-3, -2, -1, 0, 1, 2, 3), "x"), Axis(0, 10, (0, 5, 10))
VALLEY = Line(X, X**2, Ink.MUTED)


def line() -> Panel:
    layers = [Line([1, 3, 3], [7, 7, 1], Ink.MUTED), Line([0.7, 3.3], [7.9, 0.1], Ink.ACCENT)]
    chart = Chart(_("height"), Axis(0, 4, (0, 1, 2, 3, 4), "x"), Axis(0, 8, (1, 4, 7)), layers)
    return [[Plot(chart, (Marker(1, 7), Marker(3, 1)))]]


def tangent() -> Interactive:
    up = Axis(-5, 10, (-5, 0, 5, 10))

    def view(x: float) -> tuple[Panel, str]:
        heights = x**2 + 2 * x * (X - x)
        fits = (heights >= up.low) & (heights <= up.high)
        touching = Line(X[fits], heights[fits], Ink.ACCENT)
        plot = Plot(Chart("x²", ACROSS, up, [VALLEY, touching]), (Marker(x, x**2),), "x")
        sentence = _(
            "The slope is {slope:g}: a move of 0.1 changes the height by about {change:g}."
        )
        return [[plot]], sentence.format(slope=2 * x, change=2 * x / 10).replace("-", "−")

    return Interactive(Slider("x", "x", -3, 3, 0.25, default=-1.5), view)


def walk() -> Interactive:
    chart = Chart(_("x², after each step"), ACROSS, UP, [VALLEY])

    def view(rate: float) -> tuple[Panel, str]:
        places = [-3.0]
        for _step in range(3):
            places.append(places[-1] - rate * 2 * places[-1])
        marks = tuple(Marker(x, x**2, str(step)) for step, x in enumerate(places))
        sentence = _("x goes {places}. Above 0.5, a step overshoots.")
        path = " → ".join(f"{x:z.2f}" for x in places).replace("-", "−")
        return [[Plot(chart, marks)]], sentence.format(places=path)

    return Interactive(Slider("rate", _("Rate"), 0.05, 1, 0.05, default=0.25), view)


def valley(curvature: float) -> Plot:
    """A parabola whose slope is 4 at x = 0."""
    x, bottom = np.linspace(-3, 1, 200), -4 / curvature
    height = curvature / 2 * (x - bottom) ** 2
    chart = Chart(
        _("curvature {curvature}").format(curvature=curvature),
        Axis(-3, 1, (-3, -2, -1, 0, 1), "x"),
        Axis(0, 8, (0, 4, 8)),
        [Line(x[height <= 8], height[height <= 8], Ink.TEXT)],
    )
    return Plot(chart, (Marker(0, curvature / 2 * bottom**2),))


PICTURES = {
    "line": line,
    "tangent": tangent,
    "walk": walk,
    "curvature": lambda: [[valley(2)], [valley(8)]],
}
