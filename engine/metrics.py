"""Decisions from scores, and the ways to count how good they are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import (
    Counts,
    at_least_zero,
    finite,
    label_pair,
    labels,
    numbers,
    positives,
    probabilities,
)


def apply_threshold(scores: ArrayLike, threshold: float) -> Counts:
    """A score equal to the threshold is positive."""
    is_flagged = finite(scores, "scores", ndim=1) >= numbers(threshold, "threshold")
    return is_flagged.astype(np.int64)


def accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of the cases that were given the right label."""
    y_true, y_pred = label_pair(y_true, y_pred)
    return int(np.count_nonzero(y_true == y_pred)) / len(y_true)


def majority_baseline(y_true: ArrayLike) -> float:
    """The accuracy of always naming the largest class of these very labels."""
    _classes, sizes = np.unique(labels(y_true, "y_true"), return_counts=True)
    return float(sizes.max() / sizes.sum())


def baseline_accuracy(y_train: ArrayLike, y_test: ArrayLike) -> float:
    """The test accuracy of always naming the largest training class, or the first if they tie."""
    classes, sizes = np.unique(labels(y_train, "y_train"), return_counts=True)
    y_test = labels(y_test, "y_test")
    return accuracy(y_test, np.full(len(y_test), classes[sizes.argmax()]))


def precision(tp: int, fp: int) -> float:
    """Of the flagged cases, the share that are positive."""
    return ratio(tp, tp + fp)


def recall(tp: int, fn: int) -> float:
    """Of the positive cases, the share that are flagged."""
    return ratio(tp, tp + fn)


def f_score(p: float, r: float, beta: float) -> float:
    """The harmonic mean of precision and recall, weighted 1 to beta²."""
    at_least_zero(beta=beta)
    return ratio((1 + beta**2) * p * r, beta**2 * p + r)


def ratio(numerator: float, denominator: float) -> float:
    """An empty denominator gives 0, throughout the course."""
    return numerator / denominator if denominator else 0.0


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
    def flagged(self) -> int:
        return self.fp + self.tp

    @property
    def total(self) -> int:
        return self.negatives + self.positives

    @property
    def prevalence(self) -> float:
        return ratio(self.positives, self.total)

    @property
    def baseline(self) -> float:
        """The accuracy of always naming the larger class."""
        return ratio(max(self.negatives, self.positives), self.total)

    @property
    def accuracy(self) -> float:
        return ratio(self.tn + self.tp, self.total)

    @property
    def precision(self) -> float:
        return precision(self.tp, self.fp)

    @property
    def recall(self) -> float:
        """Also called sensitivity, or the true positive rate."""
        return recall(self.tp, self.fn)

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
        return self.f_beta(1)

    def f_beta(self, beta: float) -> float:
        return f_score(self.precision, self.recall, beta)


def confusion_counts(y_true: ArrayLike, y_pred: ArrayLike) -> Confusion:
    actual = positives(y_true, "y_true")
    predicted = positives(y_pred, "y_pred", rows=len(actual))
    return Confusion(
        tn=int(np.count_nonzero(~actual & ~predicted)),
        fp=int(np.count_nonzero(~actual & predicted)),
        fn=int(np.count_nonzero(actual & ~predicted)),
        tp=int(np.count_nonzero(actual & predicted)),
    )


def expected_counts(
    cases: int, prevalence: float, sensitivity: float, specificity: float
) -> Confusion:
    """What a test with these rates does to a population, to the nearest case."""
    at_least_zero(cases=cases)
    probabilities([prevalence, sensitivity, specificity], "prevalence, sensitivity and specificity")
    ill = round(cases * prevalence)
    tp, tn = round(ill * sensitivity), round((cases - ill) * specificity)
    return Confusion(tn=tn, fp=cases - ill - tn, fn=ill - tp, tp=tp)


def precision_recall(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[float, float]:
    _tn, fp, fn, tp = confusion_counts(y_true, y_pred)
    return precision(tp, fp), recall(tp, fn)


def f_beta(y_true: ArrayLike, y_pred: ArrayLike, beta: float) -> float:
    p, r = precision_recall(y_true, y_pred)
    return f_score(p, r, beta)
