"""The lesson's pictures."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from coursekit.authoring.charts import (
    Axis,
    Chart,
    Line,
    Marker,
    Panel,
    Plot,
)
from coursekit.authoring.ink import Ink
from coursekit.authoring.labs import Choice, Interactive, Slider
from coursekit.i18n import translator
from engine.arrays import Floats
from engine.fitting.scaling import Standardiser
from engine.logistic import logistic_proba, sigmoid
from lessons.logistic.landscape import Landscape
from lessons.logistic.problems import MOST_STEPS, Problem, clouds, students

_ = translator(__file__)

GUESS = np.array([-4.0, 1.0])
ZEROS = np.zeros(2)
SEPARATED = (0, 0, 0, 0, 1, 1, 1, 1)
GENTLE_RATE, WILD_RATE = 0.25, 2
RATES = (0.1, GENTLE_RATE, 0.5, 1, WILD_RATE)
PENALTIES = (0.001, 0.01, 0.1, 1, 10, 100, 1000)
TOO_STEEP = 1.5
HOURS = np.linspace(0, 12, 121)


def straight_line(hours: ArrayLike) -> Floats:
    """The least-squares line through the students' 0s and 1s."""
    data = students()
    return np.asarray(np.polyval(np.polyfit(data.X[:, 0], data.y, 1), np.asarray(hours)))


def chance(beta: ArrayLike, hours: ArrayLike = HOURS) -> Floats:
    return logistic_proba(np.reshape(hours, (-1, 1)), beta)[:, 1]


def with_slope(slope: float) -> Floats:
    return np.array([GUESS[0], slope])


def hours_plot(title: str, data: Problem, curves: Sequence[Line], y: Axis | None = None) -> Panel:
    hours = Axis(0, 12, tuple(range(0, 13, 2)), _("hours"))
    return [[Plot(Chart(title, hours, y or Axis.unit(), [*curves, *data.points], data.legend))]]


def line() -> Panel:
    limits = [Line([0, 12], [y, y], Ink.FAINT) for y in (0, 1)]
    curves = [*limits, Line(HOURS, straight_line(HOURS), Ink.TEXT)]
    return hours_plot(_("A straight line"), students(), curves, Axis(-0.45, 1.85, (0, 1)))


def sigmoid_curve() -> Panel:
    z = np.linspace(-6, 6, 121)
    axis = Axis(-6, 6, tuple(range(-6, 7, 2)), "z")
    chart = Chart("σ(z)", axis, Axis.unit(), [Line(z, sigmoid(z), Ink.TEXT)])
    return [[Plot(chart, (Marker(0, 0.5),))]]


def guess() -> Interactive:
    data = students()

    def view(slope: float) -> tuple[Panel, str]:
        beta = with_slope(slope)
        curve = Line(HOURS, chance(beta), Ink.TEXT)
        sentence = _("Two hours give {0:.3f}, and six give {1:.3f}.").format(*chance(beta, [2, 6]))
        return hours_plot(f"p = σ(−4 + {slope:g} x)", data, [curve]), sentence

    return Interactive(Slider("slope", "β₁", 0, 2, 0.1, GUESS[1], "{:.1f}"), view)


def valley() -> Interactive:
    objective, slopes = students().objective, np.linspace(0, 2, 101)
    curve = Line(slopes, [objective.loss(with_slope(slope)) for slope in slopes], Ink.TEXT)
    axes = Axis(0, 2, (0, 0.5, 1, 1.5, 2), "β₁"), Axis(0, 2.1, (0, 1, 2))

    def view(b1: float) -> tuple[Panel, str]:
        loss, slope = objective.loss(with_slope(b1)), objective.gradient(with_slope(b1))[1]
        near = np.linspace(-0.25, 0.25, 21)
        chart = Chart(_("Loss"), *axes, [curve, Line(b1 + near, loss + slope * near, Ink.ACCENT)])
        sentence = _("The loss is {loss:.3f}, and the slope {slope:+z.2f}.")
        plot = Plot(chart, (Marker(b1, loss),), x_control="b1")
        return [[plot]], sentence.format(loss=loss, slope=slope)

    return Interactive(Slider("b1", "β₁", 0.1, 2, 0.05, TOO_STEEP), view)


def descending(data: Problem, intercepts: Axis, slopes: Axis, rate: float) -> Interactive:
    landscape = Landscape(data, intercepts, slopes)

    def view(position: float) -> tuple[Panel, str]:
        path = data.path(ZEROS, RATES[int(position)])
        losses = data.losses(path)
        sentence = _("After {steps} steps the loss is {loss:.3f}. The bottom is {lowest:.3f}.")
        panel = [[landscape.plot(path)], [Plot(data.loss_chart(_("Loss"), losses))]]
        return panel, sentence.format(steps=MOST_STEPS, loss=losses[-1], lowest=data.lowest_loss)

    rates = tuple(f"{each:g}" for each in RATES)
    return Interactive(Choice("rate", "η", rates, RATES.index(rate)), view)


def standardised_students() -> Problem:
    data = students()
    return Problem(Standardiser(data.X).apply(data.X), data.y)


def boundary() -> Panel:
    data = clouds()
    return [[Plot(data.map_chart(data.best))]]


def separation() -> Interactive:
    data = students(SEPARATED)
    path = data.path(ZEROS, rate=None)

    def view(steps: float) -> tuple[Panel, str]:
        beta = path[int(steps)]
        panel = hours_plot("p", data, [Line(HOURS, chance(beta), Ink.TEXT)])
        sentence = _("β₁ is {slope:.1f}, and the loss {loss:.5f}.")
        return panel, sentence.format(slope=beta[1], loss=data.objective.loss(beta))

    return Interactive(Slider("steps", _("Newton steps"), 0, 12, 1, 1, "{:.0f}"), view)


def penalising() -> Interactive:
    def view(position: float) -> tuple[Panel, str]:
        data = students(SEPARATED, l2=PENALTIES[int(position)])
        panel = hours_plot("p", data, [Line(HOURS, chance(data.best), Ink.TEXT)])
        return panel, _("β₁ settles at {slope:.2f}.").format(slope=data.best[1])

    strengths = tuple(f"{l2:g}" for l2 in PENALTIES)
    return Interactive(Choice("l2", "λ", strengths, PENALTIES.index(1)), view)
