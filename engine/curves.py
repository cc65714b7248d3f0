"""Curves that show a classifier at every threshold at once."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats, finite, positives


def count_flagged(scores: Floats, thresholds: Floats) -> Counts:
    """How many scores are at or above each threshold."""
    return len(scores) - np.searchsorted(np.sort(scores), thresholds)


def roc_curve(y_true: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats]:
    """(fpr, tpr) from (0, 0) to (1, 1), with one point for each distinct score."""
    scores = finite(scores, "scores", ndim=1)
    is_positive = positives(y_true, "y_true", rows=len(scores))
    if is_positive.all() or not is_positive.any():
        raise ValueError("a ROC curve needs both classes in y_true")
    thresholds = np.unique(scores)

    def share_flagged(group: Floats) -> Floats:
        """The share of the group at or above each threshold, highest threshold first."""
        return np.append(0.0, count_flagged(group, thresholds)[::-1] / len(group))

    return share_flagged(scores[~is_positive]), share_flagged(scores[is_positive])


def roc_auc(y_true: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a positive outscores a negative. Trapezoids make a tie count a half."""
    fpr, tpr = roc_curve(y_true, scores)
    return float(np.trapezoid(tpr, fpr))


def precision_recall_curve(y_true: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """(precision, recall, thresholds), with each distinct score as a threshold, lowest first.

    There is no point for flagging nobody, which has no precision to speak of.
    """
    scores = finite(scores, "scores", ndim=1)
    is_positive = positives(y_true, "y_true", rows=len(scores))
    if not is_positive.any():
        raise ValueError("a precision-recall curve needs a positive in y_true")
    thresholds = np.unique(scores)
    tp = count_flagged(scores[is_positive], thresholds)
    fp = count_flagged(scores[~is_positive], thresholds)
    return tp / (tp + fp), tp / is_positive.sum(), thresholds
