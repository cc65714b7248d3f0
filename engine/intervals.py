"""How far a figure could be from the truth, given that it comes from a sample."""

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Interval(NamedTuple):
    low: float
    high: float


def z_value(level: float = 0.95) -> float:
    """How many standard errors, on each side, hold this share of a bell curve: 1.96 for 95%."""
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, not {level}")
    return NormalDist().inv_cdf((1 + level) / 2)


def wilson_interval(successes: float, n: float, level: float = 0.95) -> Interval:
    """For a share, such as an accuracy. It stays within 0 and 1, even with no errors at all."""
    if not 0 <= successes <= n < math.inf or n == 0:
        raise ValueError(f"need from 0 to n successes, and n above 0, not {successes} of {n}")
    p, z = successes / n, z_value(level)
    centre = (p + z**2 / (2 * n)) / (1 + z**2 / n)
    margin = z * math.sqrt(p * (1 - p) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    # Rounding must not leave a share of 0 or 1 outside its own interval.
    return Interval(0.0 if p == 0 else centre - margin, 1.0 if p == 1 else centre + margin)


def bootstrap_interval(
    metric: Callable[..., float],
    *columns: ArrayLike,
    resamples: int = 1000,
    seed: int = 0,
    level: float = 0.95,
) -> Interval:
    """Draw the cases again, with replacement, many times, and see how much the metric moves.

    Each column has an entry for each case, as in `bootstrap_interval(accuracy, y_true, y_pred)`.
    """
    arrays = [np.asarray(column) for column in columns]
    if len({len(array) for array in arrays}) != 1 or not len(arrays[0]) or resamples < 1:
        raise ValueError("need non-empty columns of one length, and at least one resample")
    n, random = len(arrays[0]), np.random.default_rng(seed)
    values = []
    for _ in range(resamples):
        rows = random.integers(n, size=n)
        values.append(metric(*(array[rows] for array in arrays)))
    return percentile_interval(values, level)


def percentile_interval(values: ArrayLike, level: float = 0.95) -> Interval:
    """The middle 95% of the values, or whatever share `level` says."""
    low, high = np.quantile(np.asarray(values, np.float64), [(1 - level) / 2, (1 + level) / 2])
    return Interval(float(low), float(high))


def wald_interval(estimate: float, standard_error: float, level: float = 0.95) -> Interval:
    """For a coefficient. The exponential of each end gives the interval of its odds ratio."""
    if not standard_error >= 0:
        raise ValueError(f"standard_error must be 0 or more, not {standard_error}")
    margin = z_value(level) * standard_error
    return Interval(estimate - margin, estimate + margin)


def wald_p_value(estimate: float, standard_error: float) -> float:
    """The chance of an estimate at least this far from 0, if the truth were 0."""
    if not standard_error > 0:
        raise ValueError(f"standard_error must be above 0, not {standard_error}")
    z = estimate / standard_error
    return math.erfc(abs(z) / math.sqrt(2))  # Both tails of the bell curve.
