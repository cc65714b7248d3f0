import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from coursekit.authoring.charts import Axis, Chart, Line, Marker, Panel, Plot
from coursekit.authoring.ink import Ink
from coursekit.i18n import translator
from engine.arrays import Floats
from engine.fitting.optimisers import newton
from engine.fitting.scaling import Standardiser
from engine.logistic import (
    Objective,
    gradient_descent,
    logistic_fit,
    logistic_gradient,
    logistic_proba,
    sigmoid,
)
from engine.losses import log_loss
from engine.odds_ratios import log_odds, odds
from lessons.logistic.problems import MOST_STEPS, Problem, clouds, students

_ = translator(__file__)

GUESS = np.array([-4.0, 1.0])
ZEROS = np.zeros(2)
POOR_START = np.array([0.0, 1.0])
SEPARATED = (0, 0, 0, 0, 1, 1, 1, 1)
GENTLE_RATE, WILD_RATE = 0.25, 2
TOO_STEEP = 1.5
HOURS = np.linspace(0, 12, 121)
THREE_OUTCOMES, THREE_FORECASTS = np.array([1, 1, 0]), np.array([0.9, 0.5, 0.2])


def straight_line(hours: ArrayLike) -> Floats:
    """The least-squares line through the students' 0s and 1s."""
    data = students()
    return np.asarray(np.polyval(np.polyfit(data.X[:, 0], data.y, 1), np.asarray(hours)))


def chance(beta: ArrayLike, hours: ArrayLike = HOURS) -> Floats:
    return logistic_proba(np.reshape(hours, (-1, 1)), beta)[:, 1]


def with_slope(slope: float) -> Floats:
    return np.array([GUESS[0], slope])


def descent_steps_to_the_bottom(problem: Problem, rate: float = GENTLE_RATE) -> int:
    """Until the loss reads the same as the lowest, to three decimals."""
    path = gradient_descent(problem.objective, ZEROS, rate)
    bottom = round(problem.lowest_loss, 3)
    return next(n for n, b in enumerate(path) if round(problem.objective.loss(b), 3) == bottom)


def named(prefix: str, beta: Floats) -> Iterator[tuple[str, float]]:
    return ((f"{prefix}_b{j}", value) for j, value in enumerate(beta))


def race(data: Problem) -> Iterator[tuple[str, float]]:
    """Newton from a poor start, with and without halving, and descent on standardised hours."""
    beta, objective = POOR_START, data.objective
    for step, halved in enumerate(data.losses(data.path(POOR_START, rate=None)[:3])):
        yield f"halved_newton{step}", halved
        if step:
            beta = beta - np.linalg.solve(objective.hessian(beta), objective.gradient(beta))
        yield f"plain_newton{step}", objective.loss(beta)
    scaled = Problem(Standardiser(data.X).apply(data.X), data.y)
    yield "scaled_gentle_steps", descent_steps_to_the_bottom(scaled)
    yield "scaled_wild_steps", descent_steps_to_the_bottom(scaled, WILD_RATE)


def newton_by_hand() -> Iterator[tuple[str, float]]:
    intercept_only = Objective(np.zeros((4, 1)), [1, 1, 1, 0])
    for step, beta in enumerate(islice(newton(intercept_only, ZEROS), 4)):
        yield f"by_hand{step}", beta[0]


def values() -> Iterator[tuple[str, float]]:
    yield "line_12", float(straight_line(12))
    yield "line_0", float(straight_line(0))
    for name, z in (("2", 2), ("minus_2", -2), ("0_3", 0.3), ("1000", 1000), ("minus_1000", -1000)):
        yield f"sigmoid_{name}", float(sigmoid(z))
    yield "logit_75", log_odds(0.75)
    yield "logit_75_base_10", math.log10(odds(0.75))
    yield "log_75", math.log(0.75)

    mean_loss = log_loss(THREE_OUTCOMES, THREE_FORECASTS)
    yield "three_loss", mean_loss
    yield "three_log_likelihood", -3 * mean_loss
    yield "three_likelihood", math.exp(-3 * mean_loss)
    yield "three_all_passed", THREE_FORECASTS.prod()
    yield "two_gradient", logistic_gradient([[2], [6]], [0, 1], ZEROS)[1]

    data = students()
    yield "steep_gradient", data.objective.gradient(with_slope(TOO_STEEP))[1]
    yield "lowest", data.lowest_loss
    yield from named("best", data.best)
    yield (
        "gentle_loss",
        data.objective.loss(logistic_fit(data.X, data.y, ZEROS, GENTLE_RATE, MOST_STEPS)),
    )
    yield "descent_steps", descent_steps_to_the_bottom(data)
    for name, rate in (("descent", GENTLE_RATE), ("newton", None)):
        for step, loss in enumerate(data.losses(data.path(ZEROS, rate)[:5])):
            yield f"{name}_{step}", loss

    yield from race(data)
    yield from newton_by_hand()
    yield "dot", float(np.dot([1, 1, 4], [-1, 2, 0.5]))

    plain = clouds()
    yield from named("plain", plain.best)
    yield "plain_drop", -plain.best[1]
    yield from named("penalised", clouds(l2=1).best)
    yield "cloud_accuracy", plain.accuracy(plain.best)
    yield "cloud_baseline", plain.baseline
    yield "tamed_b1", students(SEPARATED, l2=1).best[1]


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


def guess() -> Panel:
    return hours_plot("p = σ(−4 + x)", students(), [Line(HOURS, chance(GUESS), Ink.TEXT)])


def valley() -> Panel:
    objective, slopes = students().objective, np.linspace(0, 2, 101)
    losses = [objective.loss(with_slope(slope)) for slope in slopes]
    axis = Axis(0, 2, (0, 0.5, 1, 1.5, 2), "β₁")
    chart = Chart(_("Loss"), axis, Axis(0, 2.1, (0, 1, 2)), [Line(slopes, losses, Ink.TEXT)])
    return [[Plot(chart, (Marker(TOO_STEEP, objective.loss(with_slope(TOO_STEEP))),))]]


def rates() -> Panel:
    data = students()
    return [
        [Plot(data.loss_chart(f"{_('Loss')}, η = {rate}", data.losses(data.path(ZEROS, rate))))]
        for rate in (GENTLE_RATE, WILD_RATE)
    ]


def boundary() -> Panel:
    data = clouds()
    return [[Plot(data.map_chart(data.best))]]


def separation() -> Panel:
    data = students(SEPARATED)
    path = data.path(ZEROS, rate=None)
    inks = {1: Ink.FAINT, 3: Ink.MUTED, 8: Ink.TEXT}
    curves = [Line(HOURS, chance(path[step]), ink) for step, ink in inks.items()]
    return hours_plot(_("After 1, 3 and 8 Newton steps"), data, curves)


PICTURES = {
    "line": line,
    "sigmoid": sigmoid_curve,
    "guess": guess,
    "valley": valley,
    "rates": rates,
    "boundary": boundary,
    "separation": separation,
}
