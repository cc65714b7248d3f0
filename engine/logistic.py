"""Logistic regression: the log-odds of class 1 are a linear function of the features.

`beta` is the intercept, followed by a coefficient for each feature.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import (
    Counts,
    Floats,
    above_zero,
    at_least_zero,
    elementwise,
    finite,
    positives,
    table,
    whole,
)


@elementwise
def sigmoid(z: Floats) -> Floats:
    """1 / (1 + e^−z): any number, squashed to between 0 and 1."""
    # Far to the left, exp() overflows to infinity, and 1 / infinity is the right answer, 0.
    with np.errstate(over="ignore"):
        p: Floats = 1 / (1 + np.exp(-z))
    return p


def linear_score(X: ArrayLike, beta: ArrayLike) -> Floats:
    """z for each row: the log-odds of class 1."""
    X = table(X)
    beta = _coefficients(beta, "beta", X)
    z: Floats = beta[0] + X @ beta[1:]
    return z


def logistic_proba(X: ArrayLike, beta: ArrayLike) -> Floats:
    """One row for each example: the probabilities of class 0 and of class 1."""
    z = linear_score(X, beta)
    return np.column_stack([sigmoid(-z), sigmoid(z)])


def logistic_predict(X: ArrayLike, beta: ArrayLike) -> Counts:
    """1 where the probability is at least 0.5, which is where z is at least 0."""
    return (linear_score(X, beta) >= 0).astype(np.int64)


class Objective:
    """What a fit minimises: (summed log loss + l2 / 2 × squared coefficients) / n.

    A row of weight 3 counts in the sum as three copies of it would.
    """

    def __init__(
        self, X: ArrayLike, y: ArrayLike, l2: float = 0.0, weights: Floats | float = 1.0
    ) -> None:
        X = table(X)
        at_least_zero(l2=l2, weights=weights)
        self.weights = weights
        self.n, features = len(X), X.shape[1]
        self.y = positives(y, "y", rows=self.n)
        # The intercept is the coefficient of a column of ones, and it has no penalty.
        self.design: Floats = np.ones((self.n, 1 + features), order="F")
        self.design[:, 1:] = X
        self.penalty: Floats = np.array([0.0] + [l2] * features)

    def loss(self, beta: Floats) -> float:
        z = self.design @ beta
        # A row costs log(1 + e^z) - yz, here in a form that cannot overflow.
        costs = np.maximum(z, 0) - self.y * z + np.log1p(np.exp(-np.abs(z)))
        return float((self.weights * costs).sum() + self.penalty @ beta**2 / 2) / self.n

    def gradient(self, beta: Floats) -> Floats:
        errors = self.weights * (sigmoid(self.design @ beta) - self.y)
        return (self.design.T @ errors + self.penalty * beta) / self.n

    def hessian(self, beta: Floats) -> Floats:
        p = sigmoid(self.design @ beta)
        # XᵀWX, with half of W on each side: numpy is faster when it sees the symmetry.
        weighted = self.design.T * np.sqrt(self.weights * p * (1 - p))
        curvature: Floats = weighted @ weighted.T + np.diag(self.penalty)
        return curvature / self.n


def logistic_gradient(X: ArrayLike, y: ArrayLike, beta: ArrayLike, l2: float = 0.0) -> Floats:
    """The slope of the objective along the intercept, and along each coefficient."""
    return Objective(X, y, l2).gradient(_coefficients(beta, "beta", X))


def gradient_descent(objective: Objective, beta: Floats, rate: float) -> Iterator[Floats]:
    """Step against the gradient, for as long as the caller keeps asking."""
    while True:
        yield beta
        beta = beta - rate * objective.gradient(beta)


def logistic_fit(
    X: ArrayLike, y: ArrayLike, start: ArrayLike, rate: float, steps: int, l2: float = 0.0
) -> Floats:
    """Where beta stands after so many steps of gradient descent."""
    above_zero(rate=rate)
    whole(0, steps=steps)
    path = gradient_descent(Objective(X, y, l2), _coefficients(start, "start", X), rate)
    return next(islice(path, int(steps), None))


def _coefficients(values: ArrayLike, name: str, X: ArrayLike) -> Floats:
    beta, features = finite(values, name, ndim=1), np.shape(X)[1]
    if len(beta) != 1 + features:
        raise ValueError(f"{name} must hold an intercept and {features} coefficients")
    return beta
