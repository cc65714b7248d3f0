from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Counts, Floats
from engine.curves import precision_recall_curve
from engine.metrics import apply_threshold
from exercises._shared.distortions import break_ties, on_a_grid, places

MISTAKES = Mistakes()
Area = Callable[..., float]


@MISTAKES.swap("average_precision", see="imbalance/average-precision")
def every_threshold(right: Area, y_true: Counts, scores: Floats) -> float:
    return float(precision_recall_curve(y_true, scores)[0].mean())


@MISTAKES.swap("average_precision", see="imbalance/average-precision")
def not_divided(right: Area, y_true: Counts, scores: Floats) -> float:
    return right(y_true, scores) * int(y_true.sum())


@MISTAKES.swap("average_precision", see="imbalance/average-precision")
def divided_by_cases(right: Area, y_true: Counts, scores: Floats) -> float:
    return right(y_true, scores) * float(y_true.mean())


@MISTAKES.swap("average_precision", see="imbalance/average-precision")
def lowest_first(right: Area, y_true: Counts, scores: Floats) -> float:
    return right(y_true, -scores)


@MISTAKES.swap("average_precision", see="imbalance/average-precision")
def not_sorted(right: Area, y_true: Counts, scores: Floats) -> float:
    return right(y_true, -np.arange(len(scores)))


@MISTAKES.swap("average_precision", see="imbalance/area")
def trapezoids(right: Area, y_true: Counts, scores: Floats) -> float:
    precision, recall, _thresholds = precision_recall_curve(y_true, scores)
    return -float(np.trapezoid(np.append(precision, 1), np.append(recall, 0)))


@MISTAKES.swap("average_precision", see="imbalance/area")
def hard_labels(right: Area, y_true: Counts, scores: Floats) -> float:
    return right(y_true, apply_threshold(scores, 0.5))


@MISTAKES.swap("average_precision", see="imbalance/area")
def fixed_grid(right: Area, y_true: Counts, scores: Floats) -> float:
    return right(y_true, on_a_grid(scores))


@MISTAKES.swap("average_precision", see="imbalance/ties")
def ties_in_row_order(right: Area, y_true: Counts, scores: Floats) -> float:
    return right(y_true, places(scores) - np.linspace(0, 0.5, len(scores)))


@MISTAKES.swap("average_precision", see="imbalance/ties")
def ties_positives_first(right: Area, y_true: Counts, scores: Floats) -> float:
    return ties_in_row_order(right, y_true, break_ties(scores, winners=y_true == 1))


@MISTAKES.swap("average_precision", see="imbalance/ties")
def tie_counted_once(right: Area, y_true: Counts, scores: Floats) -> float:
    precision, _recall, thresholds = precision_recall_curve(y_true, scores)
    return float(precision[np.isin(thresholds, scores[y_true == 1])].mean())
