"""Decisions from scores, and the ways to count how good they are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, finite, labels, positives


def ratio(numerator: float, denominator: float) -> float:
    """An empty denominator gives 0, throughout the course."""
    return numerator / denominator if denominator else 0.0


def apply_threshold(scores: ArrayLike, threshold: float) -> Counts:
    """A score equal to the threshold is positive."""
    return (finite(scores, "scores", ndim=1) >= threshold).astype(np.int64)


def accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    rows = np.size(y_true)
    right = labels(y_true, "y_true", rows) == labels(y_pred, "y_pred", rows)
    return ratio(int(right.sum()), rows)


def majority_baseline(y_true: ArrayLike) -> float:
    """The accuracy of always naming the largest class."""
    sizes = np.unique(np.asarray(y_true), return_counts=True)[1]
    return float(sizes.max() / sizes.sum())


class Confusion(NamedTuple):
    """A 2 by 2 confusion matrix, read as scikit-learn prints it: rows are the true class."""

    tn: int
    fp: int
    fn: int
    tp: int

    @property
    def negatives(self) -> int:
        return self.tn + self.fp

    @property
    def positives(self) -> int:
        return self.fn + self.tp

    @property
    def accuracy(self) -> float:
        return ratio(self.tn + self.tp, self.negatives + self.positives)

    @property
    def precision(self) -> float:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        """Also called sensitivity, or the true positive rate."""
        return ratio(self.tp, self.positives)

    @property
    def specificity(self) -> float:
        return ratio(self.tn, self.negatives)

    @property
    def false_positive_rate(self) -> float:
        return ratio(self.fp, self.negatives)

    @property
    def false_negative_rate(self) -> float:
        return ratio(self.fn, self.positives)

    @property
    def f1(self) -> float:
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)


def confusion_counts(y_true: ArrayLike, y_pred: ArrayLike) -> Confusion:
    rows = np.size(y_true)
    actual, predicted = positives(y_true, "y_true", rows), positives(y_pred, "y_pred", rows)
    return Confusion(
        tn=int(np.count_nonzero(~actual & ~predicted)),
        fp=int(np.count_nonzero(~actual & predicted)),
        fn=int(np.count_nonzero(actual & ~predicted)),
        tp=int(np.count_nonzero(actual & predicted)),
    )
