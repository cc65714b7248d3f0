from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Counts, Floats, Labels
from engine.multiclass import sorted_classes

MISTAKES = Mistakes()
Matrix = Callable[[Labels, Labels], Counts]


def laid_out(
    right: Matrix, y_true: Labels, y_pred: Labels, rows: Labels, columns: Labels
) -> Counts:
    """The matrix with only these rows and columns, in this order."""
    classes = sorted_classes(y_true, y_pred)
    return right(y_true, y_pred)[np.ix_(classes.searchsorted(rows), classes.searchsorted(columns))]


def indexed_by_label(size: int, y_true: Labels, y_pred: Labels) -> Counts:
    matrix = np.zeros((size, size), np.int64)
    np.add.at(matrix, (y_true, y_pred), 1)
    return matrix


@MISTAKES.swap("confusion_matrix", see="multiclass/matrix", raises="IndexError")
def label_as_position(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    return indexed_by_label(len(sorted_classes(y_true, y_pred)), y_true, y_pred)


@MISTAKES.swap("confusion_matrix", see="multiclass/matrix")
def sized_by_largest_label(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    return indexed_by_label(sorted_classes(y_true, y_pred).max() + 1, y_true, y_pred)


@MISTAKES.swap("confusion_matrix", see="multiclass/matrix")
def position_as_label(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    positions = range(len(sorted_classes(y_true, y_pred)))
    return np.array([[np.sum((y_true == i) & (y_pred == j)) for j in positions] for i in positions])


@MISTAKES.swap("confusion_matrix", see="multiclass/matrix")
def order_of_appearance(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    seen = np.array(list(dict.fromkeys([*y_true, *y_pred])))
    return laid_out(right, y_true, y_pred, seen, seen)


@MISTAKES.swap("confusion_matrix", see="multiclass/matrix")
def descending_order(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    return right(y_true, y_pred)[::-1, ::-1]


@MISTAKES.swap("confusion_matrix", see="multiclass/absent")
def classes_from_truth(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    return laid_out(right, y_true, y_pred, np.unique(y_true), np.unique(y_true))


@MISTAKES.swap("confusion_matrix", see="multiclass/absent")
def classes_from_predictions(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    return laid_out(right, y_true, y_pred, np.unique(y_pred), np.unique(y_pred))


@MISTAKES.swap("confusion_matrix", see="multiclass/absent")
def shared_classes_only(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    shared = np.intersect1d(y_true, y_pred)
    return laid_out(right, y_true, y_pred, shared, shared)


@MISTAKES.swap("confusion_matrix", see="multiclass/absent")
def two_lists_of_classes(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    return laid_out(right, y_true, y_pred, np.unique(y_true), np.unique(y_pred))


@MISTAKES.swap("confusion_matrix", see="multiclass/matrix")
def transposed(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    return right(y_true, y_pred).T


@MISTAKES.swap("confusion_matrix", see="multiclass/matrix")
def counted_once(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    return np.minimum(right(y_true, y_pred), 1)


@MISTAKES.swap("confusion_matrix", see="multiclass/matrix")
def one_row_shared(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    matrix = right(y_true, y_pred)
    return np.tile(matrix.sum(axis=0), (len(matrix), 1))


@MISTAKES.swap("confusion_matrix", see="multiclass/matrix")
def every_pair_of_cases(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    matrix = right(y_true, y_pred)
    return np.outer(matrix.sum(axis=1), matrix.sum(axis=0))


@MISTAKES.swap("confusion_matrix", see="multiclass/matrix")
def either_for_both(right: Matrix, y_true: Labels, y_pred: Labels) -> Counts:
    matrix = right(y_true, y_pred)
    either: Counts = matrix.sum(axis=1, keepdims=True) + matrix.sum(axis=0) - matrix
    return either


@MISTAKES.swap("confusion_matrix", see="roc/rows")
def rows_normalised(right: Matrix, y_true: Labels, y_pred: Labels) -> Floats:
    matrix = right(y_true, y_pred)
    shares: Floats = matrix / matrix.sum(axis=1, keepdims=True)
    return shares
