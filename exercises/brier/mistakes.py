from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Counts, Floats
from engine.metrics import apply_threshold

MISTAKES = Mistakes()
Loss = Callable[[Counts, Floats], float]
gap_step = MISTAKES.swap("brier_score", see="losses/gap")
mean_step = MISTAKES.swap("brier_score", see="losses/brier")


@mean_step
def not_averaged(right: Loss, y: Counts, p: Floats) -> Floats:
    return (p - y) ** 2


@gap_step
def absolute_gap(right: Loss, y: Counts, p: Floats) -> float:
    return float(np.mean(abs(p - y)))


@gap_step
def gaps_cancel(right: Loss, y: Counts, p: Floats) -> float:
    return float(np.mean(p - y))


@gap_step
def gaps_from_label_cancel(right: Loss, y: Counts, p: Floats) -> float:
    return float(np.mean(y - p))


@gap_step
def only_p_squared(right: Loss, y: Counts, p: Floats) -> float:
    return float(np.mean(y - p**2))


@mean_step
def mean_before_square(right: Loss, y: Counts, p: Floats) -> float:
    return float(np.mean(p - y) ** 2)


@gap_step
def constant_dropped(right: Loss, y: Counts, p: Floats) -> float:
    return right(y, p) - float(np.mean(y))


@MISTAKES.swap("brier_score", see="losses/cliff")
def thresholded(right: Loss, y: Counts, p: Floats) -> float:
    return right(y, apply_threshold(p, 0.5).astype(float))


@gap_step
def wrong_class(right: Loss, y: Counts, p: Floats) -> float:
    return right(y, 1 - p)


@gap_step
def label_ignored(right: Loss, y: Counts, p: Floats) -> float:
    return right(np.ones_like(y), p)


@gap_step
def positive_inferred(right: Loss, y: Counts, p: Floats) -> float:
    return right(y - y.min(), p)


@mean_step
def sum_not_mean(right: Loss, y: Counts, p: Floats) -> float:
    return right(y, p) * len(y)


@MISTAKES.swap("brier_score", see="losses/range")
def both_classes(right: Loss, y: Counts, p: Floats) -> float:
    return 2 * right(y, p)


@mean_step
def square_root(right: Loss, y: Counts, p: Floats) -> float:
    return float(np.sqrt(right(y, p)))


@MISTAKES.swap("brier_score", see="losses/range")
def higher_is_better(right: Loss, y: Counts, p: Floats) -> float:
    return 1 - right(y, p)


@gap_step
def gaps_doubled(right: Loss, y: Counts, p: Floats) -> float:
    return 2 * gaps_cancel(right, y, p)


@gap_step
def gaps_from_label_doubled(right: Loss, y: Counts, p: Floats) -> float:
    return 2 * gaps_from_label_cancel(right, y, p)
