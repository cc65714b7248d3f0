"""Logistic regression: the log-odds of class 1 are a linear function of the features.

`beta` is the intercept, followed by a coefficient for each feature.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import (
    Counts,
    Floats,
    Labels,
    above_zero,
    at_least_zero,
    blocks,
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

    A row of weight 3 counts in the sum as three copies of it would. `l2` may differ between
    features. `on_step` is called during long work, and can end it by raising.
    """

    def __init__(
        self,
        X: Floats,
        y: Labels,
        l2: Floats | float = 0.0,
        on_step: Callable[[], None] = lambda: None,
        weights: Floats | float = 1.0,
    ) -> None:
        self.X, self.y, self.n, self.weights, self.on_step = X, y, len(X), weights, on_step
        self.penalty: Floats = np.append(0.0, np.full(X.shape[1], l2))  # None for the intercept.
        self._at, self._p = b"", np.empty(0)

    def loss(self, beta: Floats) -> float:
        return (self.summed_log_loss(beta) + float(np.vdot(self.penalty * beta, beta)) / 2) / self.n

    def gradient(self, beta: Floats) -> Floats:
        return self.slopes(self.errors(beta), beta)

    def hessian(self, beta: Floats) -> Floats:
        p = self.probabilities(beta)
        return (self.weighted_squares(self.weights * p * (1 - p)) + np.diag(self.penalty)) / self.n

    def scores(self, beta: Floats) -> Floats:
        z: Floats = beta[..., :1] + beta[..., 1:] @ self.X.T
        return z

    def probabilities(self, beta: Floats) -> Floats:
        # Kept, because Newton's method asks for the gradient and the Hessian at the same point.
        if beta.tobytes() != self._at:
            self._at, self._p = beta.tobytes(), sigmoid(self.scores(beta))
        return self._p

    def errors(self, beta: Floats) -> Floats:
        return self.weights * (self.probabilities(beta) - self.y)

    def summed_log_loss(self, beta: Floats) -> float:
        z = self.scores(beta)
        # A row costs log(1 + e^z) - yz, here in a form that cannot overflow.
        costs = np.maximum(z, 0) - self.y * z + np.log1p(np.exp(-np.abs(z)))
        return float((self.weights * costs).sum())

    def slopes(self, errors: Floats, beta: Floats) -> Floats:
        """The mean of error × feature, plus the penalty's pull. The intercept's feature is 1."""
        self.on_step()
        total = self.penalty * beta
        total[..., 0] += errors.sum(axis=-1)
        total[..., 1:] += errors @ self.X
        return total / self.n

    def weighted_squares(self, weights: Floats) -> Floats:
        """XᵀWX, with a column of ones before X."""
        size, roots = len(self.penalty), np.sqrt(weights)
        total = np.zeros((size, size))
        for rows in blocks(self.X):
            self.on_step()
            # Half of the weight on each side: numpy is faster when it sees the symmetry.
            weighted = np.empty((size, len(roots[rows])))
            weighted[0] = roots[rows]
            np.multiply(self.X[rows].T, roots[rows], out=weighted[1:])
            total += weighted @ weighted.T
        return total


def logistic_gradient(X: ArrayLike, y: ArrayLike, beta: ArrayLike, l2: float = 0.0) -> Floats:
    """The slope of the objective along the intercept, and along each coefficient."""
    return _objective(X, y, l2).gradient(_coefficients(beta, "beta", X))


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
    path = gradient_descent(_objective(X, y, l2), _coefficients(start, "start", X), rate)
    return next(islice(path, int(steps), None))


def _objective(X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> Objective:
    X = table(X)
    at_least_zero(l2=l2)
    return Objective(X, positives(y, "y", rows=len(X)), l2)


def _coefficients(values: ArrayLike, name: str, X: ArrayLike) -> Floats:
    beta, features = finite(values, name, ndim=1), np.shape(X)[1]
    if len(beta) != 1 + features:
        raise ValueError(f"{name} must hold an intercept and {features} coefficients")
    return beta
