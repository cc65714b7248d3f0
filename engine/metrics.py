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


class ReportRow(NamedTuple):
    precision: float
    recall: float
    f1: float
    support: int


class Report(NamedTuple):
    classes: list[ReportRow]
    macro: ReportRow
    weighted: ReportRow


def classification_report(y_true: ArrayLike, y_pred: ArrayLike) -> Report:
    """Each class in turn as the positive one, in sorted label order, then both averages."""
    rows = np.size(y_true)
    y_true, y_pred = labels(y_true, "y_true", rows), labels(y_pred, "y_pred", rows)
    counts = [confusion_counts(y_true == k, y_pred == k) for k in np.union1d(y_true, y_pred)]
    classes = [ReportRow(c.precision, c.recall, c.f1, c.positives) for c in counts]

    def average(weights: list[int] | None) -> ReportRow:
        precision, recall, f1, _ = np.average(classes, axis=0, weights=weights).tolist()
        return ReportRow(precision, recall, f1, rows)

    return Report(classes, average(None), average([row.support for row in classes]))
