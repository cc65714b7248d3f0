"""Judging a ranking when positives are rare."""

import numpy as np
from numpy.typing import ArrayLike

from engine.curves import precision_recall_curve


def average_precision(y_true: ArrayLike, scores: ArrayLike) -> float:
    """The precision at each threshold, weighted by the recall that the threshold adds.

    Scores that know nothing get about the share of positives, not 0.5.
    """
    precision, recall, _thresholds = precision_recall_curve(y_true, scores)
    recall_added = recall - np.append(recall[1:], 0)
    return float(np.sum(precision * recall_added))
