"""Losses: what a prediction costs once the truth is known. Each is a mean over the cases."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import (
    forecasts,
    label_pair,
)

CLIP = 1e-15


def zero_one_loss(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of the cases that were given the wrong label."""
    y_true, y_pred = label_pair(y_true, y_pred)
    return int(np.count_nonzero(y_true != y_pred)) / len(y_true)


def brier_score(y_true: ArrayLike, p: ArrayLike) -> float:
    """The mean squared gap between the probability of class 1 and the 0/1 label."""
    y, p = forecasts(y_true, p)
    return float(np.mean((p - y) ** 2))


def log_loss(y_true: ArrayLike, p: ArrayLike) -> float:
    """The mean of minus the log of the probability given to what really happened."""
    happened, p = forecasts(y_true, p)
    p = np.clip(p, CLIP, 1 - CLIP)
    return float(-np.log(np.where(happened, p, 1 - p)).mean())
