"""Standardising: measuring each column in standard deviations from its mean."""

import numpy as np

from engine.arrays import Floats

# Further out than this, a square would overflow.
_FURTHEST = 1e100


class Standardiser:
    """Learns from the rows that it is given. A column that is constant in them becomes 0."""

    def __init__(self, X: Floats) -> None:
        self.means_: Floats = X.mean(axis=0)
        spans = np.ptp(X, axis=0)
        varies = spans > 0
        spans[~varies] = 1
        # Measured in spans first, so that tiny or huge units survive being squared.
        deviations = np.maximum(spans * (X / spans).std(axis=0), np.finfo(np.float64).tiny)
        self.scales_: Floats = np.where(varies, deviations, np.inf)

    def apply(self, X: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.clip((X - self.means_) / self.scales_, -_FURTHEST, _FURTHEST)
