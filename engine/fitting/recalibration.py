"""Learn from held-out cases what probability each score stands for."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, finite, numbers, positives
from engine.fitting.optimisers import newton
from engine.logistic import Objective, sigmoid

Calibrator = Callable[[ArrayLike], Floats]


def platt_scaling(y_true: ArrayLike, scores: ArrayLike) -> Calibrator:
    """sigmoid(a + b × score): a logistic regression whose one feature is the score."""
    scores = finite(scores, "scores", ndim=1)
    is_positive = positives(y_true, "y_true", rows=len(scores))
    ones, zeros = is_positive.sum(), (~is_positive).sum()
    # Platt moves the labels a little in from 0 and 1, so that a perfect ranking has a best fit.
    # Each case then counts partly as a 1 and partly as a 0.
    targets = np.where(is_positive, (ones + 1) / (ones + 2), 1 / (zeros + 2))
    twice, halves = np.tile(scores, 2)[:, None], np.repeat([1, 0], len(scores))
    objective = Objective(twice, halves, weights=np.append(targets, 1 - targets))
    *_, (a, b) = newton(objective, np.zeros(2))
    return lambda new: sigmoid(a + b * numbers(new, "scores"))


def isotonic_regression(y_true: ArrayLike, scores: ArrayLike) -> Calibrator:
    """In order of score, pool neighbours until the share of 1s never falls."""
    scores = finite(scores, "scores", ndim=1)
    is_positive = positives(y_true, "y_true", rows=len(scores))
    distinct, place, sizes = np.unique(scores, return_inverse=True, return_counts=True)
    pools: list[tuple[float, int, int]] = []  # Each one's 1s, cases and distinct scores.
    for ones, cases in zip(np.bincount(place, is_positive).tolist(), sizes.tolist(), strict=True):
        width = 1
        while pools and pools[-1][0] / pools[-1][1] >= ones / cases:
            last = pools.pop()
            ones, cases, width = ones + last[0], cases + last[1], width + last[2]
        pools.append((ones, cases, width))
    shares = np.concatenate([np.full(width, ones / cases) for ones, cases, width in pools])
    return lambda new: np.interp(numbers(new, "scores"), distinct, shares)
