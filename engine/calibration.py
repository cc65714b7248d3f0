"""Calibration: whether what is forecast with probability p happens a share p of the time."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats, forecasts, whole


def reliability_curve(y_true: ArrayLike, p: ArrayLike, bins: int) -> tuple[Floats, Floats, Counts]:
    """The mean forecast, the share of 1s and the number of cases in each bin that has any."""
    happened, p = forecasts(y_true, p)
    index = bin_of(p, bins)
    counts = np.bincount(index)
    used = counts > 0
    means = np.bincount(index, weights=p)[used] / counts[used]
    frequencies = np.bincount(index, weights=happened)[used] / counts[used]
    return means, frequencies, counts[used]


def brier_decomposition(y_true: ArrayLike, p: ArrayLike, bins: int) -> tuple[float, float]:
    """(calibration, refinement). Their sum is the Brier score of the bins' mean forecasts."""
    means, frequencies, counts = reliability_curve(y_true, p, bins)
    calibration = np.average((means - frequencies) ** 2, weights=counts)
    refinement = np.average(frequencies * (1 - frequencies), weights=counts)
    return float(calibration), float(refinement)


def bin_of(p: Floats, bins: int) -> Counts:
    """Equal bins over [0, 1]. A forecast on an edge goes up, and 1 stays in the last bin."""
    whole(1, bins=bins)
    inner_edges = np.arange(1, bins) / bins
    return np.searchsorted(inner_edges, p, side="right")
