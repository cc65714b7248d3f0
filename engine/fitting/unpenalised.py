"""The plain maximum-likelihood fit that odds ratios come from, and the two ways it can fail."""

from collections.abc import Callable
from enum import StrEnum
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Counts, Floats
from engine.bayes import normalise_logs
from engine.fitting.optimisers import newton, solve

COLLINEAR_INFLATION = 1000
"""The other columns explain 99.9% of such a column's variance."""
Z_95 = 1.959963984540054
# At a true optimum one more Newton step moves no log-odds. Under separation it moves some by 1.
_STILL_MOVING = 0.1
_RIDGE = 1e-10


class Separation(StrEnum):
    COMPLETE = "complete"
    QUASI_COMPLETE = "quasi-complete"


class Separated(NamedTuple):
    kind: Separation
    columns: NDArray[np.bool_]
    """Those whose coefficients run off to infinity."""


class Estimate(NamedTuple):
    coefficients: Floats
    """Shape (K - 1, d): the log-odds of each later class against class 0."""
    standard_errors: Floats


def variance_inflation(X: Floats) -> Floats:
    """1 / (1 - R²) for each column, with R² from regressing it on the rest."""
    correlations = np.atleast_2d(np.corrcoef(X, rowvar=False))
    # The ridge turns an exact dependence into a huge figure, for just the columns in it.
    return np.linalg.inv(correlations + _RIDGE * np.eye(X.shape[1])).diagonal().astype(np.float64)


def fit_unpenalised(
    X: Floats, y: Counts, start: Floats, on_step: Callable[[], None]
) -> Estimate | Separated:
    """Logistic regression for classes numbered from 0, or why it has no best fit.

    `start` has shape (K - 1, 1 + d). A penalised fit is a good one, which saves most steps.
    """
    objective = _AgainstFirstClass(X, y, on_step)
    for beta in newton(objective, start):
        if objective.makes_no_error(beta):
            return Separated(Separation.COMPLETE, np.ones(X.shape[1], np.bool_))
    hessian = objective.hessian(beta)
    step = solve(hessian, objective.gradient(beta))
    if np.abs(objective.scores(step)).max() > _STILL_MOVING:
        moves = np.abs(step[:, 1:]).max(axis=0)
        return Separated(Separation.QUASI_COMPLETE, moves > 0.01 * moves.max())
    variances = np.linalg.pinv(hessian, hermitian=True).diagonal().reshape(beta.shape) / len(y)
    return Estimate(beta[:, 1:], np.sqrt(np.abs(variances[:, 1:])))


class _AgainstFirstClass:
    """The mean log loss with class 0's score held at 0, so that the optimum is one point.

    Its Hessian is exact, which the test for separation and the standard errors both need.
    """

    def __init__(self, X: Floats, y: Counts, on_step: Callable[[], None]) -> None:
        self.design = np.vstack([np.ones(len(X)), X.T])
        self.is_class = y == np.arange(y.max() + 1)[:, None]
        self.n, self._on_step = len(y), on_step

    def scores(self, beta: Floats) -> Floats:
        """Shape (K, n)."""
        return np.vstack([np.zeros(self.n), beta @ self.design])

    def makes_no_error(self, beta: Floats) -> bool:
        z = self.scores(beta)
        rivals = np.where(self.is_class, -np.inf, z).max(axis=0)
        return bool(((z * self.is_class).sum(axis=0) > rivals + _STILL_MOVING).all())

    def loss(self, beta: Floats) -> float:
        z = self.scores(beta)
        return float(np.mean(np.logaddexp.reduce(z) - (z * self.is_class).sum(axis=0)))

    def gradient(self, beta: Floats) -> Floats:
        slopes: Floats = (self._probabilities(beta) - self.is_class[1:]) @ self.design.T
        return slopes / self.n

    def hessian(self, beta: Floats) -> Floats:
        p, (classes, size) = self._probabilities(beta), beta.shape
        blocks = np.empty((classes, size, classes, size))
        for j, k in combinations_with_replacement(range(classes), 2):
            self._on_step()
            # Half of the weight on each side: numpy is faster when it sees the symmetry.
            weighted = self.design * np.sqrt(p[j] * np.abs((j == k) - p[k]) / self.n)
            blocks[j, :, k] = blocks[k, :, j] = weighted @ weighted.T * (1 if j == k else -1)
        return blocks.reshape(beta.size, beta.size)

    def _probabilities(self, beta: Floats) -> Floats:
        return normalise_logs(self.scores(beta).T).T[1:]
