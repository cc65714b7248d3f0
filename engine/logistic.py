"""Logistic regression: the log-odds of class 1 are a linear function of the features."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, finite, positives

NEWTON_STEPS = 100
NEWTON_TOLERANCE = 1e-10


def sigmoid(z: ArrayLike) -> Floats:
    """1 / (1 + e^-z), in a form that cannot overflow."""
    probability: Floats = np.exp(-np.logaddexp(0, -np.asarray(z, dtype=np.float64)))
    return probability


class LogisticRegression:
    """Minimises the summed log loss plus l2 / 2 times the squared coefficients.

    `l2` is 1 / C in scikit-learn's terms. The intercept is never penalised.
    """

    def __init__(self, l2: float = 0.0) -> None:
        self.l2 = l2

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X = finite(X, "X", ndim=2)
        y = positives(y, "y", rows=len(X))
        design = np.column_stack([np.ones(len(X)), X])
        penalty = np.diag([0.0] + [self.l2] * X.shape[1])

        def loss(beta: Floats) -> float:
            z = design @ beta
            return float(np.logaddexp(0, np.where(y, -z, z)).sum() + beta @ penalty @ beta / 2)

        beta = np.zeros(design.shape[1])
        for _ in range(NEWTON_STEPS):
            p = sigmoid(design @ beta)
            gradient = design.T @ (p - y) + penalty @ beta
            hessian = (design.T * (p * (1 - p))) @ design + penalty
            # Least squares also solves the singular system that collinear features give.
            step = np.linalg.lstsq(hessian, gradient)[0]
            if gradient @ step < NEWTON_TOLERANCE:
                break
            before = loss(beta)
            while loss(beta - step) > before:
                step /= 2
            beta = beta - step
        self.intercept_, self.coefficients_ = float(beta[0]), beta[1:]
        return self

    def log_odds(self, X: ArrayLike) -> Floats:
        return self.intercept_ + finite(X, "X", ndim=2) @ self.coefficients_
