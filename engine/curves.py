"""Curves that show a classifier at every threshold at once."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, finite, positives


def roc_curve(y_true: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats]:
    """(fpr, tpr) from (0, 0) to (1, 1), with one point for each distinct score."""
    scores = finite(scores, "scores", ndim=1)
    is_positive = positives(y_true, "y_true", rows=len(scores))
    if is_positive.all() or not is_positive.any():
        raise ValueError("a ROC curve needs both classes in y_true")
    thresholds = np.unique(scores)

    def share_flagged(group: Floats) -> Floats:
        """The share of the group at or above each threshold, highest threshold first."""
        below = np.searchsorted(np.sort(group), thresholds)
        return np.append(0.0, (len(group) - below[::-1]) / len(group))

    return share_flagged(scores[~is_positive]), share_flagged(scores[is_positive])


def roc_auc(y_true: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a positive outscores a negative. Trapezoids make a tie count a half."""
    fpr, tpr = roc_curve(y_true, scores)
    return float(np.trapezoid(tpr, fpr))
