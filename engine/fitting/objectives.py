"""The logistic objective for K classes. `engine.logistic.Objective` is its case for two.

`beta` has a row for each class: its intercept, followed by a coefficient for each feature.
"""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np

from engine.arrays import Counts, Floats
from engine.bayes import normalise_logs
from engine.fitting.optimisers import Product


class SoftmaxObjective:
    """(summed log loss + l2 / 2 × squared coefficients) / n, for classes numbered from 0.

    `l2` may differ between features. `on_step` is called during long work, and can raise to end it.
    """

    def __init__(
        self, X: Floats, y: Counts, l2: float | Floats, on_step: Callable[[], None]
    ) -> None:
        self.n, self.on_step = len(y), on_step
        self.design = np.vstack([np.ones(self.n), X.T])
        self.is_class = y == np.arange(y.max() + 1)[:, None]
        self.penalty: Floats = np.append(0.0, np.broadcast_to(l2, X.shape[1]))

    def scores(self, beta: Floats) -> Floats:
        """Shape (K, n)."""
        z: Floats = beta @ self.design
        return z

    def probabilities(self, beta: Floats) -> Floats:
        return normalise_logs(self.scores(beta).T).T

    def loss(self, beta: Floats) -> float:
        z = self.scores(beta)
        costs = np.logaddexp.reduce(z) - (z * self.is_class).sum(axis=0)
        return float(costs.sum() + (self.penalty * beta**2).sum() / 2) / self.n

    def gradient(self, beta: Floats) -> Floats:
        return self._slopes(self.probabilities(beta) - self.is_class, beta)

    def hessian(self, beta: Floats) -> Floats | Product:
        p = self.probabilities(beta)

        def times(direction: Floats) -> Floats:
            self.on_step()  # One Newton step can take hundreds of these.
            change = self.scores(direction)
            change -= np.einsum("kn,kn->n", p, change)
            return self._slopes(p * change, direction)

        return times

    def _slopes(self, errors: Floats, beta: Floats) -> Floats:
        """The last rows of the errors are those of the classes that beta has."""
        slopes: Floats = errors[-len(beta) :] @ self.design.T + self.penalty * beta
        return slopes / self.n


class AgainstFirstClass(SoftmaxObjective):
    """No penalty, and no row of beta for class 0, whose score is 0: so the optimum is one point."""

    def __init__(self, X: Floats, y: Counts, on_step: Callable[[], None]) -> None:
        super().__init__(X, y, 0.0, on_step)

    def scores(self, beta: Floats) -> Floats:
        return np.vstack([np.zeros(self.n), super().scores(beta)])

    def hessian(self, beta: Floats) -> Floats:
        """The whole matrix, which the test for separation and the standard errors both need."""
        p, (classes, size) = self.probabilities(beta)[1:], beta.shape
        blocks = np.empty((classes, size, classes, size))
        for j, k in combinations_with_replacement(range(classes), 2):
            self.on_step()
            weights, sign = (p[j] * (1 - p[j]), 1) if j == k else (p[j] * p[k], -1)
            # Half of the weight on each side: numpy is faster when it sees the symmetry.
            weighted = self.design * np.sqrt(weights / self.n)
            blocks[j, :, k] = blocks[k, :, j] = sign * (weighted @ weighted.T)
        return blocks.reshape(beta.size, beta.size)
