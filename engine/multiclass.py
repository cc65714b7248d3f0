"""Metrics for any number of classes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Labels, label_pair
from engine.metrics import Confusion, f_score


def confusion_matrix(y_true: ArrayLike, y_pred: ArrayLike) -> Counts:
    """Cell (i, j) counts the cases of class i that were predicted as class j."""
    y_true, y_pred = label_pair(y_true, y_pred)
    classes = sorted_classes(y_true, y_pred)
    K = len(classes)
    row, column = np.searchsorted(classes, y_true), np.searchsorted(classes, y_pred)
    # Number the cells in reading order, then count how often each number comes up.
    return np.bincount(row * K + column, minlength=K * K).reshape(K, K)


def sorted_classes(y_true: Labels, y_pred: Labels) -> Labels:
    """Every label that is true or predicted at least once."""
    # This is np.union1d, but numpy takes a quicker way when it is also asked for the counts.
    classes, _counts = np.unique(np.append(y_true, y_pred), return_counts=True)
    return classes


def one_against_rest(matrix: Counts) -> list[Confusion]:
    """The four counts of each class, when it is the positive one and all the rest are negative."""
    tp = matrix.diagonal()
    fn = matrix.sum(axis=1) - tp  # The rest of its row.
    fp = matrix.sum(axis=0) - tp  # The rest of its column.
    tn = matrix.sum() - tp - fn - fp
    return [Confusion(*counts) for counts in np.column_stack([tn, fp, fn, tp]).tolist()]


def class_average(scores: Sequence[float], supports: Sequence[int], average: str) -> float:
    """One vote for each class ("macro"), or one for each of its true cases ("weighted")."""
    if average not in ("macro", "weighted"):
        raise ValueError(f'average must be "macro" or "weighted", not {average!r}')
    return float(np.average(scores, weights=supports if average == "weighted" else None))


def average_f1(y_true: ArrayLike, y_pred: ArrayLike, average: str) -> float:
    """The mean of the classes' F1 scores."""
    classes = one_against_rest(confusion_matrix(y_true, y_pred))
    return class_average([c.f1 for c in classes], [c.positives for c in classes], average)


class ReportRow(NamedTuple):
    precision: float
    recall: float
    f1: float
    support: int

    @property
    def harmonic_mean(self) -> float:
        """Of precision and recall. For a class it is the F1; for an average, a rival to it."""
        return f_score(self.precision, self.recall, beta=1)


class Report(NamedTuple):
    classes: list[ReportRow]
    macro: ReportRow
    weighted: ReportRow
    accuracy: float


def matrix_report(matrix: Counts) -> Report:
    """Each class in turn as the positive one, then both averages."""
    rows = [ReportRow(c.precision, c.recall, c.f1, c.positives) for c in one_against_rest(matrix)]
    *metrics, supports = zip(*rows, strict=True)
    cases = sum(supports)

    def averaged(average: str) -> ReportRow:
        precision, recall, f1 = (class_average(scores, supports, average) for scores in metrics)
        return ReportRow(precision, recall, f1, cases)

    return Report(rows, averaged("macro"), averaged("weighted"), int(matrix.trace()) / cases)


def classification_report(y_true: ArrayLike, y_pred: ArrayLike) -> Report:
    """The report on some predictions, with its classes in sorted label order."""
    return matrix_report(confusion_matrix(y_true, y_pred))
