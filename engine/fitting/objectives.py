"""The logistic objective for K classes. `engine.logistic.Objective` is its case for two.

`beta` has a row for each class: its intercept, followed by a coefficient for each feature.
"""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np

from engine.arrays import Counts, Flags, Floats
from engine.fitting.optimisers import Product

_CELLS_A_BLOCK = 1 << 17


class SoftmaxObjective:
    """(summed log loss + l2 / 2 × squared coefficients) / n, for classes numbered from 0.

    `l2` may differ between features. `on_step` is called during long work, and can raise to end it.
    """

    def __init__(
        self, X: Floats, y: Counts, l2: float | Floats, on_step: Callable[[], None]
    ) -> None:
        self.X, self.n, self.on_step = X, len(y), on_step
        self.is_class: Flags = y == np.arange(y.max() + 1)[:, None]
        self.penalty: Floats = np.append(0.0, np.broadcast_to(l2, X.shape[1]))
        self._own = y * self.n + np.arange(self.n)
        self.rule_out(None)

    def rule_out(self, ruled_out: Flags | None) -> None:
        """From now on these classes, shape (K, n), have no probability in these rows."""
        self._ruled_out = ruled_out
        self._last: tuple[Floats, Floats, float] | None = None

    def scores(self, beta: Floats) -> Floats:
        """Shape (K, n). If beta lacks a row, it is that of class 0, whose score is then 0."""
        z = np.zeros(self.is_class.shape)
        z[-len(beta) :] = beta[:, 1:] @ self.X.T + beta[:, :1]
        return z

    def margins(self, beta: Floats) -> Floats:
        """How far each row's own class leads each class: shape (K, n)."""
        z = self.scores(beta)
        return z.take(self._own) - z

    def probabilities(self, beta: Floats) -> Floats:
        return self._evaluate(beta)[0]

    def loss(self, beta: Floats) -> float:
        return (self._evaluate(beta)[1] + float((self.penalty * beta**2).sum()) / 2) / self.n

    def gradient(self, beta: Floats) -> Floats:
        self.on_step()
        rows = slice(-len(beta), None)
        return self._slopes(self.probabilities(beta)[rows] - self.is_class[rows], beta)

    def hessian(self, beta: Floats) -> Floats | Product:
        p = self.probabilities(beta)

        def times(direction: Floats) -> Floats:
            self.on_step()  # One Newton step can take hundreds of these.
            change = self.scores(direction)
            change -= np.einsum("kn,kn->n", p, change)
            return self._slopes((p * change)[-len(beta) :], direction)

        return times

    def _slopes(self, errors: Floats, beta: Floats) -> Floats:
        slopes = np.column_stack([errors.sum(axis=1), errors @ self.X]) + self.penalty * beta
        return slopes / self.n

    def _evaluate(self, beta: Floats) -> tuple[Floats, float]:
        """The probabilities and the summed log loss. Newton asks three times at each point."""
        if self._last is None or not np.array_equal(self._last[0], beta):
            z = self.scores(beta)
            if self._ruled_out is not None:
                z[self._ruled_out] = -np.inf
            z -= z.max(axis=0)
            own = z.take(self._own).sum()
            totals = np.exp(z, out=z).sum(axis=0)
            z /= totals
            self._last = beta, z, float(np.log(totals).sum() - own)
        return self._last[1:]


class AgainstFirstClass(SoftmaxObjective):
    """Its beta has no row for class 0, and its Hessian is a whole matrix."""

    def hessian(self, beta: Floats) -> Floats:
        p, (classes, size) = self.probabilities(beta)[1:], beta.shape
        blocks = np.empty((classes, size, classes, size))
        for j, k in combinations_with_replacement(range(classes), 2):
            if j == k:
                blocks[j, :, j] = self.weighted_squares(p[j] * (1 - p[j])) + np.diag(self.penalty)
            else:
                blocks[j, :, k] = blocks[k, :, j] = -self.weighted_squares(p[j] * p[k])
        return blocks.reshape(beta.size, beta.size) / self.n

    def weighted_squares(self, weights: Floats) -> Floats:
        """XᵀWX, with a column of ones before X. Blocks of rows save a copy of it."""
        size, roots = len(self.penalty), np.sqrt(weights)
        total, step = np.zeros((size, size)), max(_CELLS_A_BLOCK // size, 2 * size)
        for start in range(0, self.n, step):
            self.on_step()
            rows = slice(start, start + step)
            # Half of the weight on each side: numpy is faster when it sees the symmetry.
            weighted = np.empty((size, len(roots[rows])))
            weighted[0] = roots[rows]
            np.multiply(self.X[rows].T, roots[rows], out=weighted[1:])
            total += weighted @ weighted.T
        return total
