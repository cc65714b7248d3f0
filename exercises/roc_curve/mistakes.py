from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Counts, Floats
from engine.metrics import apply_threshold
from exercises._shared.distortions import break_ties, class_sizes, on_a_grid, places

MISTAKES = Mistakes()
Rates = tuple[Floats, Floats]
Roc = Callable[..., Rates]


@MISTAKES.swap("roc_curve", see="roc/by-hand")
def labels_left_behind(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    return right(y_true, np.sort(scores)[::-1])


@MISTAKES.swap("roc_curve", see="roc/by-hand")
def lowest_first(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    return right(y_true, -scores)


@MISTAKES.swap("roc_curve", see="roc/curve")
def one_threshold(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    return right(y_true, apply_threshold(scores, 0.5))


@MISTAKES.swap("roc_curve", see="roc/curve")
def fixed_grid(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    return right(y_true, on_a_grid(scores))


@MISTAKES.swap("roc_curve", see="roc/ties")
def tie_positive_first(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    return right(y_true, break_ties(scores, winners=y_true == 1))


@MISTAKES.swap("roc_curve", see="roc/ties")
def tie_negative_first(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    return right(y_true, break_ties(scores, winners=y_true == 0))


@MISTAKES.swap("roc_curve", see="roc/ties")
def start_of_tie(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    order = np.argsort(-scores, kind="stable")
    fpr, tpr = right(y_true[order], -np.arange(len(scores)))
    first_of_each = np.append(0, np.unique(-scores[order], return_index=True)[1] + 1)
    return fpr[first_of_each], tpr[first_of_each]


@MISTAKES.swap("roc_curve", see="roc/by-hand")
def thresholds_unsorted(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    fpr, tpr = right(y_true, scores)
    by_row = np.append(0, places(-scores) + 1)
    return fpr[by_row], tpr[by_row]


@MISTAKES.swap("roc_curve", see="roc/curve")
def origin_missing(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    fpr, tpr = right(y_true, scores)
    return fpr[1:], tpr[1:]


@MISTAKES.swap("roc_curve", see="roc/curve")
def origin_at_wrong_end(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    fpr, tpr = right(y_true, scores)
    return np.roll(fpr, -1), np.roll(tpr, -1)


@MISTAKES.swap("roc_curve", see="roc/by-hand")
def last_point_missing(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    fpr, tpr = right(y_true, scores)
    return fpr[:-1], tpr[:-1]


@MISTAKES.swap("roc_curve", see="roc/rates")
def counts_for_rates(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    (fpr, tpr), (negatives, positives) = right(y_true, scores), class_sizes(y_true)
    return fpr * negatives, tpr * positives


@MISTAKES.swap("roc_curve", see="roc/by-hand")
def divided_by_all(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    fp, tp = counts_for_rates(right, y_true, scores)
    return fp / len(y_true), tp / len(y_true)


@MISTAKES.swap("roc_curve", see="roc/rates")
def denominators_swapped(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    (fp, tp), (negatives, positives) = counts_for_rates(right, y_true, scores), class_sizes(y_true)
    return fp / positives, tp / negatives


@MISTAKES.swap("roc_curve", see="roc/rates")
def specificity_for_fpr(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    fpr, tpr = right(y_true, scores)
    return 1 - fpr, tpr


@MISTAKES.swap("roc_curve", see="roc/curve")
def axes_swapped(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    fpr, tpr = right(y_true, scores)
    return tpr, fpr


@MISTAKES.swap("roc_curve", see="roc/rates")
def classes_swapped(right: Roc, y_true: Counts, scores: Floats) -> Rates:
    return right(1 - y_true, scores)


@MISTAKES.swap("roc_curve", see="roc/library")
def list_of_points(right: Roc, y_true: Counts, scores: Floats) -> Floats:
    return np.column_stack(right(y_true, scores))
