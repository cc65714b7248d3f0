from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Counts
from engine.metrics import confusion_counts

MISTAKES = Mistakes()
Cells = tuple[float, ...]
Count = Callable[[Counts, Counts], Cells]


def in_order(order: str, y_true: Counts, y_pred: Counts) -> Cells:
    """From the true counts: an answer has one order, so two wrong orders must not combine."""
    counts = confusion_counts(y_true, y_pred)
    return tuple(getattr(counts, name) for name in order.split())


@MISTAKES.swap("confusion_counts", see="confusion/layout")
def tp_top_left(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    return in_order("tp fp fn tn", y_true, y_pred)


@MISTAKES.swap("confusion_counts", see="confusion/layout")
def positives_row_first(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    return in_order("tp fn fp tn", y_true, y_pred)


@MISTAKES.swap("confusion_counts", see="confusion/layout")
def hits_first(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    return in_order("tp tn fp fn", y_true, y_pred)


@MISTAKES.swap("confusion_counts", see="confusion/layout")
def flagged_first(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    return in_order("tp fp tn fn", y_true, y_pred)


@MISTAKES.swap("confusion_counts", see="confusion/positive-class")
def zero_as_positive(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    return confusion_counts(1 - y_true, 1 - y_pred)


@MISTAKES.swap("confusion_counts", see="confusion/names")
def errors_swapped(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    return right(y_pred, y_true)


@MISTAKES.swap("confusion_counts", see="confusion/names")
def every_hit_as_tp(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    tn, fp, fn, tp = right(y_true, y_pred)
    return tn, fp, fn, tn + tp


@MISTAKES.swap("confusion_counts", see="confusion/matrix")
def tp_subtracted_twice(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    tn, fp, fn, tp = right(y_true, y_pred)
    return tn - tp, fp, fn, tp


@MISTAKES.swap("confusion_counts", see="confusion/matrix")
def shares(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    return tuple(count / len(y_true) for count in right(y_true, y_pred))


@MISTAKES.swap("confusion_counts", see="confusion/matrix")
def integers_inverted(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    return int((~y_true & ~y_pred).sum()), *right(y_true, y_pred)[1:]


@MISTAKES.swap("confusion_counts", see="confusion/matrix", raises="truth value of an array")
def array_as_one_truth(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    raise ValueError("an array has no single truth value")


@MISTAKES.swap("confusion_counts", see="confusion/matrix", raises="unpack|out of (bounds|range)")
def sized_from_labels(right: Count, y_true: Counts, y_pred: Counts) -> Cells:
    if len(np.union1d(y_true, y_pred)) == 1:
        raise IndexError("the matrix has one cell")
    return right(y_true, y_pred)
