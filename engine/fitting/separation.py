"""Separation: where logistic regression can rule a class out, and so has no best fit.

Call a row and a class other than its own a *pair*. A direction of beta *separates* a pair if it
raises the row's own class above the other, and lowers it in no pair at all. Following it for ever
keeps improving the fit. Whether there is one is a linear programme, which is slow for many rows.
So the fit itself first proves most pairs innocent, and usually leaves nothing to solve.
"""

from collections.abc import Callable

import numpy as np

from engine.arrays import Counts, Flags, Floats
from engine.fitting.objectives import AgainstFirstClass
from engine.fitting.optimisers import newton

_SETTLED = 1e-9
_DOUBTFUL = 1e-6
"""While a pair can be separated, a Newton step promises at least that pair's probability. So once
the promise is under _SETTLED, and every probability over _DOUBTFUL, no pair can."""
_SURE = 0.51
_STEPS_A_ROUND = 18
_MOST_ROUNDS = 30
_FLAT = 1e-12
_NO_MARGIN = 1e-10
_SOLVER_TOLERANCE = 1e-6
_SAMPLE_ROWS = 2_000


class Likelihood(AgainstFirstClass):
    """The unpenalised objective. It knows the directions of beta that change nothing.

    It works on X in place, measuring each column from its `centres` in units of its `scales`.
    These are medians, so that one huge amount does not squeeze all the others into a point.
    """

    def __init__(self, X: Floats, y: Counts, on_step: Callable[[], None]) -> None:
        self.origin = np.zeros((y.max(), 1 + X.shape[1]))
        self.centres = _medians(X, np.arange(len(X)))
        X -= self.centres
        self.scales: Floats = np.array([_usual_size(column) for column in X.T])
        X /= self.scales
        super().__init__(X, y, 0.0, on_step)

    def centre_on(self, rows: Counts, beta: Floats) -> Floats:
        """Lets tiny differences among these rows survive rounding. Gives beta in the new terms."""
        shift = _medians(self.X, rows)
        self.X -= shift
        self.centres += shift * self.scales
        return np.column_stack([beta[:, 0] + beta[:, 1:] @ shift, beta[:, 1:]])

    def rule_out(self, ruled_out: Flags | None) -> None:
        super().rule_out(ruled_out)
        self.curvature = curvature = super().hessian(self.origin)
        """At the origin, where no row has a negligible weight."""
        self.sizes = np.sqrt(curvature.diagonal())
        self.sizes[self.sizes == 0] = 1
        self.flat = _flat_directions(curvature / np.outer(self.sizes, self.sizes))
        """Those directions, as orthonormal columns, in units of `sizes`."""

    def restore(self, separated: Flags) -> None:
        """Of the pairs that were ruled out, brings back all but these."""
        if self.flat.size:
            self.rule_out(separated)
        else:  # More pairs can only make fewer directions flat.
            super().rule_out(None)

    def hessian(self, beta: Floats) -> Floats:
        """Flat directions are given a curve, so that it has an inverse."""
        flat = self.flat * self.sizes[:, None]
        return super().hessian(beta) + flat @ flat.T

    def direction(self, weights: Floats) -> Floats:
        """A mixture of the flat directions, in the shape of beta."""
        mixture: Floats = self.flat @ weights / self.sizes
        return mixture.reshape(self.origin.shape)

    def descend(self, beta: Floats, steps: int | None = None) -> tuple[Floats, bool]:
        """Where Newton's method gets to, and whether it has settled there."""
        for count, point in enumerate(newton(self, beta, _SETTLED / self.n)):
            if count == steps or self.makes_no_error(point):
                return point, False
        return point, True

    def makes_no_error(self, beta: Floats) -> bool:
        """Then beta itself separates every pair."""
        if self._ruled_out is not None:
            return False
        return bool(self.probabilities(beta).take(self._own).min() > _SURE)


def _flat_directions(matrix: Floats) -> Floats:
    """Its diagonal is at most 1, so no eigenvalue is greater than its size."""
    try:  # Usually there are none, which this shows ten times sooner.
        np.linalg.cholesky(matrix - _FLAT * len(matrix) * np.eye(len(matrix)))
    except np.linalg.LinAlgError:
        values, vectors = np.linalg.eigh(matrix)
        return np.array(vectors[:, values < _FLAT * max(values[-1], 1)], np.float64)
    return np.empty((len(matrix), 0))


def _medians(X: Floats, rows: Counts) -> Floats:
    sample = np.sort(X[rows[:: 1 + len(rows) // _SAMPLE_ROWS]], axis=0)
    return np.array(sample[len(sample) // 2], np.float64)


def _usual_size(column: Floats) -> float:
    sample, largest = column[:: 1 + len(column) // _SAMPLE_ROWS], np.abs(column).max()
    sizes = np.sort(np.abs(sample[sample != 0]))
    return float(max(sizes[len(sizes) // 2], _FLAT * largest) if len(sizes) else largest or 1)


def separated_pairs(likelihood: Likelihood, beta: Floats) -> tuple[Flags, Floats]:
    """The pairs that can be separated, shape (K, n), and a beta near the best for the others."""
    rivals, flat_at_first = ~likelihood.is_class, likelihood.flat.shape[1]
    doubtful = np.zeros_like(rivals)
    for _round in range(_MOST_ROUNDS):
        beta, has_settled = likelihood.descend(beta, _STEPS_A_ROUND)
        if likelihood.makes_no_error(beta):
            return rivals, beta
        unlikely = rivals & ~doubtful & (likelihood.probabilities(beta) < _DOUBTFUL)
        if unlikely.any():
            doubtful = doubtful | unlikely
            if len(in_play := np.flatnonzero((rivals & ~doubtful).any(axis=0))):
                beta = likelihood.centre_on(in_play, beta)
            likelihood.rule_out(doubtful)
        elif has_settled:
            break
    # A separating direction cannot move the innocent pairs, so it must be flat for them.
    if likelihood.flat.shape[1] == flat_at_first:
        return np.zeros_like(rivals), beta
    weights = likelihood.flat.T @ (beta.ravel() * likelihood.sizes)
    separated = _separated_among(doubtful, likelihood, weights)
    return separated, beta - likelihood.direction(weights)


def _separated_among(doubtful: Flags, likelihood: Likelihood, heading: Floats) -> Flags:
    """`heading` is the mixture of flat directions that the fit was following."""

    def margins(weights: Floats) -> Floats:
        return likelihood.margins(likelihood.direction(weights / (np.linalg.norm(weights) or 1)))

    # A pair that a direction taken at random does not move is moved by none.
    at_random = np.random.default_rng(0).normal(size=len(heading))
    movable: Flags = doubtful & (np.abs(margins(at_random)) > _NO_MARGIN)
    if not (margins(heading)[movable] > _NO_MARGIN).all():
        moves = np.column_stack([margins(weights)[movable] for weights in np.eye(len(heading))])
        movable[movable] = _can_be_positive(moves / np.abs(moves).max(axis=1, keepdims=True))
    return movable


def _can_be_positive(moves: Floats) -> Flags:
    """Which entries of `moves @ weights` some weights make positive, leaving none negative."""
    from scipy.optimize import linprog  # Slow to load, and seldom needed.

    found = np.zeros(len(moves), np.bool_)
    # What is found needs no more protecting: enough of its own direction can always be added.
    while len(rest := moves[~found]):
        best = linprog(-rest.sum(axis=0), -rest, np.zeros(len(rest)), bounds=(-1, 1))
        is_positive = rest @ best.x > _SOLVER_TOLERANCE
        if not is_positive.any():
            break
        found[~found] = is_positive
    return found
