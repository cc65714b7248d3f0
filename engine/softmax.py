"""Softmax regression: logistic regression for K classes, with one linear score for each."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats, Labels, finite, labels
from engine.bayes import normalise_logs

NEWTON_STEPS = 100
NEWTON_TOLERANCE = 1e-10
# A rough Newton step is nearly as good as an exact one, and far cheaper.
RESIDUAL_LEFT = 0.1


class SoftmaxRegression:
    """Minimises the summed log loss plus l2 / 2 times the squared coefficients.

    `l2` is 1 / C in scikit-learn's terms. The intercepts are never penalised. With two classes
    there are still two rows of coefficients, so it matches logistic regression with half the `l2`.
    """

    def __init__(self, l2: float = 0.0) -> None:
        if not 0 <= l2 < np.inf:
            raise ValueError(f"l2 must be finite and at least 0, not {l2}")
        self.l2 = l2

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X = finite(X, "X", ndim=2)
        y = labels(y, "y", rows=len(X))
        self.classes_ = np.unique(y)
        if len(self.classes_) < 2:
            raise ValueError("y must hold at least two classes")
        # Changing the features' units, and the penalty's to match, gives the same fit sooner.
        centre, scale = X.mean(axis=0), np.sqrt(X.var(axis=0) + self.l2)
        scale[np.isclose(scale, 0, atol=1e-12 * abs(centre))] = 1
        design = np.column_stack([np.ones(len(X)), (X - centre) / scale])
        penalty = np.append(0.0, self.l2 / scale**2)
        beta = _newton(design, y[:, None] == self.classes_, penalty[:, None])
        self.coefficients_: Floats = beta[1:].T / scale
        self.intercepts_: Floats = beta[0] - self.coefficients_ @ centre
        return self

    def scores(self, X: ArrayLike) -> Floats:
        """The linear score of each row for each class: shape (n, K)."""
        X = finite(X, "X", ndim=2)
        if X.shape[1] != (features := self.coefficients_.shape[1]):
            raise ValueError(f"X has {X.shape[1]} features; the model has {features}")
        return self.intercepts_ + X @ self.coefficients_.T

    def predict_proba(self, X: ArrayLike) -> Floats:
        return normalise_logs(self.scores(X))

    def predict(self, X: ArrayLike) -> Labels:
        best: Counts = self.scores(X).argmax(axis=1)
        return self.classes_[best]


def _newton(design: Floats, is_class: Labels, penalty: Floats) -> Floats:
    """The weights of least loss, with a column for each class."""

    def loss(beta: Floats) -> float:
        z = design @ beta
        log_loss = np.logaddexp.reduce(z, axis=1) - z[is_class]
        return float(log_loss.sum() + (penalty * beta**2).sum() / 2)

    def hessian_times(direction: Floats) -> Floats:
        change = design @ direction
        change -= np.einsum("nk,nk->n", p, change)[:, None]
        return design.T @ (p * change) + penalty * direction

    beta = np.zeros((design.shape[1], is_class.shape[1]))
    before = loss(beta)
    for _ in range(NEWTON_STEPS):
        p = normalise_logs(design @ beta)
        gradient = design.T @ (p - is_class) + penalty * beta
        step = _conjugate_gradients(hessian_times, gradient)
        if np.vdot(gradient, step) < NEWTON_TOLERANCE:
            break
        while (after := loss(beta - step)) > before:
            step /= 2
        beta, before = beta - step, after
    return beta


def _conjugate_gradients(times: Callable[[Floats], Floats], target: Floats) -> Floats:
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
