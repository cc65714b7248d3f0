import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from coursekit.authoring.charts import (
    Axis,
)
from engine.arrays import Floats
from engine.fitting.optimisers import newton
from engine.logistic import (
    Objective,
    gradient_descent,
    logistic_fit,
    logistic_gradient,
    sigmoid,
)
from engine.losses import log_loss
from engine.odds_ratios import log_odds, odds
from lessons.logistic import pictures
from lessons.logistic.pictures import (
    GENTLE_RATE,
    SEPARATED,
    TOO_STEEP,
    WILD_RATE,
    ZEROS,
    straight_line,
    with_slope,
)
from lessons.logistic.problems import MOST_STEPS, Problem, clouds, students

POOR_START = np.array([0.0, 1.0])
THREE_OUTCOMES, THREE_FORECASTS = np.array([1, 1, 0]), np.array([0.9, 0.5, 0.2])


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
    scaled = pictures.standardised_students()
    yield "scaled_gentle_steps", descent_steps_to_the_bottom(scaled)
    yield "scaled_wild_steps", descent_steps_to_the_bottom(scaled, WILD_RATE)


def newton_by_hand() -> Iterator[tuple[str, float]]:
    intercept_only = Objective(np.zeros((4, 1)), np.array([1, 1, 1, 0]))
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


PICTURES = {
    "line": pictures.line,
    "sigmoid": pictures.sigmoid_curve,
    "guess": pictures.guess,
    "valley": pictures.valley,
    "rates": lambda: pictures.descending(
        students(), Axis(-8, 1, (-8, -4, 0), "β₀"), Axis(-0.8, 2.2, (0, 1, 2), "β₁"), GENTLE_RATE
    ),
    "race": lambda: pictures.descending(
        pictures.standardised_students(),
        Axis(-4, 4, (-4, 0, 4), "β₀"),
        Axis(-1, 7, (0, 3, 6), "β₁"),
        WILD_RATE,
    ),
    "boundary": pictures.boundary,
    "separation": pictures.separation,
    "penalty": pictures.penalising,
}
