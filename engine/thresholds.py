"""Ways to choose a threshold: by cost, by a target for recall, or by capacity."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats, above_zero, at_least_zero, elementwise, finite, numbers
from engine.curves import candidates, count_reaching, precision_recall_curve, scores_by_class


@elementwise
def cost_of_errors(fp: Floats, fn: Floats, cost_fp: Floats, cost_fn: Floats) -> Floats:
    """What so many false positives and false negatives cost in all."""
    above_zero(cost_fp=cost_fp, cost_fn=cost_fn)
    return cost_fp * fp + cost_fn * fn


@elementwise
def break_even_threshold(cost_fp: Floats, cost_fn: Floats) -> Floats:
    """The calibrated probability at which flagging a case and passing it cost the same."""
    above_zero(cost_fp=cost_fp, cost_fn=cost_fn)
    return cost_fp / (cost_fp + cost_fn)


def best_threshold(y_true: ArrayLike, scores: ArrayLike, cost_fp: float, cost_fn: float) -> float:
    """The cheapest candidate, and the lowest of them if several tie."""
    thresholds = candidates(scores)
    costs = total_costs(y_true, scores, thresholds, cost_fp, cost_fn)
    return float(thresholds[np.argmin(costs)])


def total_costs(
    y_true: ArrayLike, scores: ArrayLike, thresholds: ArrayLike, cost_fp: float, cost_fn: float
) -> Floats:
    """What the errors cost at each threshold."""
    fp, fn = count_errors(*scores_by_class(y_true, scores), thresholds)
    return cost_of_errors(fp, fn, cost_fp, cost_fn)


def count_errors(
    negative: Floats, positive: Floats, thresholds: ArrayLike
) -> tuple[Counts, Counts]:
    """(fp, fn) at each threshold, given each class's sorted scores."""
    at = numbers(thresholds, "thresholds")
    return count_reaching(negative, at), len(positive) - count_reaching(positive, at)


def threshold_for_recall(y_true: ArrayLike, scores: ArrayLike, target: float) -> float:
    """The highest threshold that reaches the target, and so has the fewest false alarms."""
    if not 0 < target <= 1:
        raise ValueError(f"target must be above 0 and at most 1, not {target}")
    _precision, recall, thresholds = precision_recall_curve(y_true, scores)
    return float(thresholds[recall >= target][-1])


def threshold_for_capacity(scores: ArrayLike, capacity: int) -> float:
    """The lowest candidate that flags no more than this many cases."""
    at_least_zero(capacity=capacity)
    thresholds = candidates(scores)
    flagged = count_reaching(np.sort(finite(scores, "scores", ndim=1)), thresholds)
    return float(thresholds[flagged <= capacity][0])
