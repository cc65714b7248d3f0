"""Standardising: measuring each column in standard deviations from its mean."""

import numpy as np

from engine.arrays import Floats

# Further out than this, a square would overflow.
_FURTHEST = 1e100
_CELLS_A_BLOCK = 1 << 17


class Standardiser:
    """Learns from the rows that it is given. A column that is constant in them becomes 0."""

    def __init__(self, X: Floats) -> None:
        self.means_: Floats = X.mean(axis=0)
        spans = np.ptp(X, axis=0)
        varies = spans > 0
        spans[~varies] = 1
        # Measured in spans first, so that tiny or huge units survive being squared.
        squares, step = np.zeros(len(spans)), 1 + _CELLS_A_BLOCK // (1 + len(spans))
        for start in range(0, len(X), step):
            squares += (((X[start : start + step] - self.means_) / spans) ** 2).sum(axis=0)
        spread = np.sqrt(squares / len(X))
        deviations = np.maximum(spans * spread, np.finfo(np.float64).tiny)
        self.scales_: Floats = np.where(varies, deviations, np.inf)

    def apply(self, X: Floats, out: Floats | None = None) -> Floats:
        """`out` may be X itself, which saves a copy."""
        Z: Floats = np.subtract(X, self.means_, out=out)
        with np.errstate(over="ignore"):
            Z /= self.scales_
        return Z.clip(-_FURTHEST, _FURTHEST, out=Z)
