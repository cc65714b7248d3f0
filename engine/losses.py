"""Losses: what a prediction costs once the truth is known. Each is a mean over the cases."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import finite, labels, positives, probabilities

CLIP = 1e-15


def zero_one_loss(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of the cases that were given the wrong label."""
    n = np.size(y_true)
    if n == 0:
        raise ValueError("y_true must be non-empty")
    is_wrong = labels(y_true, "y_true", rows=n) != labels(y_pred, "y_pred", rows=n)
    return float(np.count_nonzero(is_wrong) / n)


def brier_score(y_true: ArrayLike, p: ArrayLike) -> float:
    """The mean squared gap between the probability of class 1 and the 0/1 label."""
    p = probabilities(finite(p, "p", ndim=1), "p")
    y = positives(y_true, "y_true", rows=len(p))
    return float(np.mean((p - y) ** 2))


def log_loss(y_true: ArrayLike, p: ArrayLike) -> float:
    """The mean of minus the log of the probability given to what really happened."""
    p = np.clip(probabilities(finite(p, "p", ndim=1), "p"), CLIP, 1 - CLIP)
    happened = positives(y_true, "y_true", rows=len(p))
    return float(-np.log(np.where(happened, p, 1 - p)).mean())
