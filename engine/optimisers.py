"""Two ways to walk down to the lowest point of a convex loss. Each yields its start first."""

from collections.abc import Callable, Iterator
from typing import Protocol

import numpy as np

from engine.arrays import Floats

MOST_NEWTON_STEPS = 100
NEGLIGIBLE_GAIN = 1e-10
# A rough Newton step is nearly as good as an exact one, and far cheaper.
RESIDUAL_LEFT = 0.1


class Convex(Protocol):
    def loss(self, beta: Floats) -> float: ...

    def gradient(self, beta: Floats) -> Floats: ...

    def newton_step(self, beta: Floats, gradient: Floats) -> Floats:
        """H⁻¹g, with H the Hessian at beta."""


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
        step = objective.newton_step(beta, gradient)
        if np.vdot(gradient, step) < NEGLIGIBLE_GAIN:
            yield beta - step
            return
        # Far from the bottom the parabola is a poor guide, and the jump can land higher up.
        while (landing := objective.loss(beta - step)) > loss:
            step /= 2
        beta, loss = beta - step, landing
        yield beta


def solve(hessian: Floats, gradient: Floats) -> Floats:
    """H⁻¹g by least squares, which also solves the singular system of collinear features."""
    # Rescaled to a diagonal of ones, so that a feature in tiny units is not taken for noise.
    scale = np.sqrt(hessian.diagonal())
    scale[scale == 0] = 1
    step: Floats = np.linalg.lstsq(hessian / np.outer(scale, scale), gradient / scale)[0] / scale
    return step


def conjugate_gradients(times: Callable[[Floats], Floats], target: Floats) -> Floats:
    """Roughly solves times(x) = target, without the matrix: for digits it would be 650 by 650."""
    x, residual, direction = np.zeros_like(target), target, target
    error = np.vdot(target, target)
    good_enough = RESIDUAL_LEFT**2 * error
    for _ in range(2 * target.size):
        image = times(direction)
        curvature = np.vdot(direction, image)
        if error <= good_enough or curvature <= 0:
            break
        x = x + error / curvature * direction
        residual = residual - error / curvature * image
        error, previous = np.vdot(residual, residual), error
        direction = residual + error / previous * direction
    return x
