"""Newton's method: the quick way down to the lowest point of a convex loss."""

from collections.abc import Callable, Iterator
from typing import Protocol

import numpy as np

from engine.arrays import Floats

MOST_NEWTON_STEPS = 100
NEGLIGIBLE_GAIN = 1e-10
# A rough Newton step is nearly as good as an exact one, and far cheaper.
RESIDUAL_LEFT = 0.1

Product = Callable[[Floats], Floats]


class Convex(Protocol):
    def loss(self, beta: Floats) -> float: ...

    def gradient(self, beta: Floats) -> Floats: ...

    def hessian(self, beta: Floats) -> Floats | Product:
        """The matrix H or, where that would be too large, a function that multiplies by it."""


def newton(
    objective: Convex, beta: Floats, negligible: float = NEGLIGIBLE_GAIN
) -> Iterator[Floats]:
    """Jump to the bottom of the parabola that fits the loss, until nothing is left to gain.

    Yields the start, and then each point reached.
    """
    yield beta
    loss = objective.loss(beta)
    for _ in range(MOST_NEWTON_STEPS):
        gradient = objective.gradient(beta)
        step = solve(objective.hessian(beta), gradient)
        if np.vdot(gradient, step) < negligible:
            yield beta - step
            return
        # Far from the bottom the parabola is a poor guide, and the jump can land higher up.
        while (landing := objective.loss(beta - step)) > loss:
            step /= 2
        beta, loss = beta - step, landing
        yield beta


def solve(hessian: Floats | Product, gradient: Floats) -> Floats:
    """The Newton step H⁻¹g, in the shape of the gradient."""
    if callable(hessian):
        return _conjugate_gradients(hessian, gradient)
    return _least_squares(hessian, gradient.ravel()).reshape(gradient.shape)


def _least_squares(hessian: Floats, gradient: Floats) -> Floats:
    """This also solves the singular system of collinear features."""
    # Rescaled to a diagonal of ones, so that a feature in tiny units is not taken for noise.
    scale = np.sqrt(hessian.diagonal())
    scale[scale == 0] = 1
    system = hessian / np.outer(scale, scale), gradient / scale
    step: Floats = (
        np.linalg.solve(*system) if _is_regular(system[0]) else np.linalg.lstsq(*system)[0]
    )
    step /= scale
    return step


def _is_regular(matrix: Floats) -> bool:
    """Whether it is safely far from singular. Solving it is then many times quicker."""
    try:
        return bool(np.linalg.cholesky(matrix).diagonal().min() > 1e-5)
    except np.linalg.LinAlgError:
        return False


def _conjugate_gradients(times: Product, target: Floats) -> Floats:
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
