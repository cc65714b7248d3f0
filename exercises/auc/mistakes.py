from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Counts, Floats
from engine.curves import roc_curve
from engine.metrics import apply_threshold
from exercises._shared.distortions import break_ties, class_sizes, on_a_grid

MISTAKES = Mistakes()
Auc = Callable[..., float]


@MISTAKES.swap("roc_auc", see="roc/library")
def hard_labels(right: Auc, y_true: Counts, scores: Floats) -> float:
    return right(y_true, apply_threshold(scores, 0.5))


@MISTAKES.swap("roc_auc", see="roc/curve")
def fixed_grid(right: Auc, y_true: Counts, scores: Floats) -> float:
    return right(y_true, on_a_grid(scores))


@MISTAKES.swap("roc_auc", see="roc/ties")
def tie_wins(right: Auc, y_true: Counts, scores: Floats) -> float:
    return right(y_true, break_ties(scores, winners=y_true == 1))


@MISTAKES.swap("roc_auc", see="roc/ties")
def tie_loses(right: Auc, y_true: Counts, scores: Floats) -> float:
    return right(y_true, break_ties(scores, winners=y_true == 0))


@MISTAKES.swap("roc_auc", see="roc/curve")
def origin_missing(right: Auc, y_true: Counts, scores: Floats) -> float:
    fpr, tpr = roc_curve(y_true, scores)
    return right(y_true, scores) - float(fpr[1] * tpr[1]) / 2


@MISTAKES.swap("roc_auc", see="roc/curve")
def last_point_missing(right: Auc, y_true: Counts, scores: Floats) -> float:
    fpr, tpr = roc_curve(y_true, scores)
    return right(y_true, scores) - float(np.trapezoid(tpr[-2:], fpr[-2:]))


@MISTAKES.swap("roc_auc", see="roc/landmarks")
def widths_ignored(right: Auc, y_true: Counts, scores: Floats) -> float:
    return float(np.trapezoid(roc_curve(y_true, scores)[1]))


@MISTAKES.swap("roc_auc", see="roc/landmarks")
def mean_height(right: Auc, y_true: Counts, scores: Floats) -> float:
    return float(roc_curve(y_true, scores)[1].mean())


@MISTAKES.swap("roc_auc", see="roc/pairs")
def ranking_reversed(right: Auc, y_true: Counts, scores: Floats) -> float:
    return right(y_true, -scores)


@MISTAKES.swap("roc_auc", see="roc/curve")
def axes_swapped(right: Auc, y_true: Counts, scores: Floats) -> float:
    return 1 - right(y_true, scores)


@MISTAKES.swap("roc_auc", see="roc/bands")
def never_below_half(right: Auc, y_true: Counts, scores: Floats) -> float:
    area = right(y_true, scores)
    return max(area, 1 - area)


@MISTAKES.swap("roc_auc", see="roc/curve")
def right_to_left(right: Auc, y_true: Counts, scores: Floats) -> float:
    return -right(y_true, scores)


@MISTAKES.swap("roc_auc", see="roc/landmarks")
def heights_not_halved(right: Auc, y_true: Counts, scores: Floats) -> float:
    return 2 * right(y_true, scores)


@MISTAKES.swap("roc_auc", see="roc/pairs")
def pairs_not_divided(right: Auc, y_true: Counts, scores: Floats) -> float:
    negatives, positives = class_sizes(y_true)
    return right(y_true, scores) * positives * negatives


@MISTAKES.swap("roc_auc", see="roc/pairs")
def divided_by_cases(right: Auc, y_true: Counts, scores: Floats) -> float:
    return pairs_not_divided(right, y_true, scores) / len(y_true)


@MISTAKES.swap("roc_auc", see="roc/pairs")
def divided_by_all_pairs(right: Auc, y_true: Counts, scores: Floats) -> float:
    return pairs_not_divided(right, y_true, scores) / (len(y_true) * (len(y_true) - 1) / 2)


@MISTAKES.swap("roc_auc", see="roc/ties")
def denominator_not_bracketed(right: Auc, y_true: Counts, scores: Floats) -> float:
    return right(y_true, scores) * class_sizes(y_true)[0] ** 2


@MISTAKES.swap("roc_auc", see="roc/pairs")
def ranks_from_zero(right: Auc, y_true: Counts, scores: Floats) -> float:
    return right(y_true, scores) - 1 / class_sizes(y_true)[0]
