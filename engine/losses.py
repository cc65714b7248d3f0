"""Losses: what a predicted probability costs once the truth is known."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import finite, positives

CLIP = 1e-15


def log_loss(y_true: ArrayLike, p: ArrayLike) -> float:
    """The mean of minus the log of the probability given to what really happened."""
    p = np.clip(finite(p, "p", ndim=1), CLIP, 1 - CLIP)
    happened = positives(y_true, "y_true", rows=len(p))
    return float(-np.log(np.where(happened, p, 1 - p)).mean())
