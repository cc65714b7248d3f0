"""Curves that show a classifier at every threshold at once."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats, distinct, finite, positives


def roc_curve(y_true: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats]:
    """(fpr, tpr) from (0, 0) to (1, 1), with one point for each distinct score."""
    negative, positive = scores_by_class(y_true, scores)
    if not (len(negative) and len(positive)):
        raise ValueError("a ROC curve needs both classes in y_true")
    thresholds = candidates(scores)
    fpr = count_reaching(negative, thresholds) / len(negative)
    tpr = count_reaching(positive, thresholds) / len(positive)
    return fpr[::-1], tpr[::-1]


def roc_auc(y_true: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a positive outscores a negative. Trapezoids make a tie count a half."""
    fpr, tpr = roc_curve(y_true, scores)
    return float(np.trapezoid(tpr, fpr))


def precision_recall_curve(y_true: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """(precision, recall, thresholds), with each distinct score as a threshold, lowest first.

    There is no point for flagging nobody, which has no precision to speak of.
    """
    negative, positive = scores_by_class(y_true, scores)
    if not len(positive):
        raise ValueError("a precision-recall curve needs a positive in y_true")
    thresholds = candidates(scores)[:-1]
    tp, fp = count_reaching(positive, thresholds), count_reaching(negative, thresholds)
    return tp / (tp + fp), tp / len(positive), thresholds


def candidates(scores: ArrayLike) -> Floats:
    """A threshold for each way to cut the cases, lowest first. Infinity flags none."""
    return np.append(distinct(finite(scores, "scores", ndim=1)), np.inf)


def scores_by_class(y_true: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats]:
    """The negatives' scores and the positives', each sorted."""
    scores = finite(scores, "scores", ndim=1)
    is_positive = positives(y_true, "y_true", rows=len(scores))
    return np.sort(scores.compress(~is_positive)), np.sort(scores.compress(is_positive))


def count_reaching(sorted_scores: Floats, thresholds: Floats) -> Counts:
    """How many of the scores are at or above each threshold."""
    return len(sorted_scores) - np.searchsorted(sorted_scores, thresholds)
