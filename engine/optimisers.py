"""Two ways to walk down to the lowest point of a convex loss. Each yields its start first."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from engine.arrays import Floats

MOST_NEWTON_STEPS = 100
NEGLIGIBLE_GAIN = 1e-10


class Convex(Protocol):
    def loss(self, beta: Floats) -> float: ...

    def gradient(self, beta: Floats) -> Floats: ...

    def hessian(self, beta: Floats) -> Floats: ...


def gradient_descent(objective: Convex, beta: Floats, rate: float) -> Iterator[Floats]:
    """Step against the gradient, for as long as the caller keeps asking."""
    while True:
        yield beta
        beta = beta - rate * objective.gradient(beta)


def newton(objective: Convex, beta: Floats) -> Iterator[Floats]:
    """Jump to the bottom of the parabola that fits the loss, until nothing is left to gain."""
    yield beta
    loss = objective.loss(beta)
    for _ in range(MOST_NEWTON_STEPS):
        gradient = objective.gradient(beta)
        step = _solve(objective.hessian(beta), gradient)
        if gradient @ step < NEGLIGIBLE_GAIN:
            yield beta - step
            return
        # Far from the bottom the parabola is a poor guide, and the jump can land higher up.
        while (landing := objective.loss(beta - step)) > loss:
            step /= 2
        beta, loss = beta - step, landing
        yield beta


def _solve(hessian: Floats, gradient: Floats) -> Floats:
    """H⁻¹g by least squares, which also solves the singular system of collinear features."""
    # Rescaled to a diagonal of ones, so that a feature in tiny units is not taken for noise.
    scale = np.sqrt(hessian.diagonal())
    scale[scale == 0] = 1
    step: Floats = np.linalg.lstsq(hessian / np.outer(scale, scale), gradient / scale)[0] / scale
    return step
