"""Metrics for any number of classes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import labels
from engine.metrics import confusion_counts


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
