"""The logistic objective with a softmax in place of its sigmoid, for any number of classes.

`beta` has a row for each class: its intercept, followed by a coefficient for each feature.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Counts, Flags, Floats
from engine.fitting.optimisers import Product
from engine.logistic import Objective


class SoftmaxObjective(Objective):
    """Classes are numbered from 0."""

    def __init__(
        self, X: Floats, y: Counts, l2: float | Floats, on_step: Callable[[], None]
    ) -> None:
        super().__init__(X, y, l2, on_step)
        self.is_class: Flags = y == np.arange(y.max() + 1)[:, None]
        self._own = y * self.n + np.arange(self.n)
        self.rule_out(None)

    def rule_out(self, ruled_out: Flags | None) -> None:
        """From now on these classes, shape (K, n), have no probability in these rows."""
        self._ruled_out = ruled_out
        self._last: tuple[Floats, Floats, float] | None = None

    def scores(self, beta: Floats) -> Floats:
        """Shape (K, n). If beta lacks a row, it is that of class 0, whose score is then 0."""
        z = np.zeros(self.is_class.shape)
        z[-len(beta) :] = super().scores(beta)
        return z

    def margins(self, beta: Floats) -> Floats:
        """How far each row's own class leads each class: shape (K, n)."""
        z = self.scores(beta)
        return z.take(self._own) - z

    def probabilities(self, beta: Floats) -> Floats:
        return self._evaluate(beta)[0]

    def summed_log_loss(self, beta: Floats) -> float:
        return self._evaluate(beta)[1]

    def errors(self, beta: Floats) -> Floats:
        return self.probabilities(beta)[-len(beta) :] - self.is_class[-len(beta) :]

    def hessian(self, beta: Floats) -> Floats | Product:  # type: ignore[override]
        """The matrix would be large, so this gives a function that multiplies by it."""
        p = self.probabilities(beta)

        def times(direction: Floats) -> Floats:
            change = self.scores(direction)
            change -= np.einsum("kn,kn->n", p, change)
            return self.slopes((p * change)[-len(beta) :], direction)

        return times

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


class WideObjective(SoftmaxObjective):
    """For two classes and many standardised columns. Its beta has only the row of class 1.

    The time goes on reading X to multiply by the Hessian, so that reads a copy of half the size.
    The gradient keeps every digit, and so the fit ends at the same point.
    """

    @cached_property
    def _short(self) -> NDArray[np.float32]:
        short = np.ones((self.n, len(self.penalty)), np.float32, order="F")
        short[:, 1:] = self.X
        return short

    def hessian(self, beta: Floats) -> Product:  # type: ignore[override]
        weights = self.probabilities(beta).prod(axis=0).astype(np.float32)

        def times(direction: Floats) -> Floats:
            self.on_step()
            change = weights * (self._short @ direction[0].astype(np.float32))
            total: Floats = change @ self._short + self.penalty * direction
            return total / self.n

        return times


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
