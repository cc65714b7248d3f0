"""Ways to choose a threshold: by cost, by a target for recall, or by capacity."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, finite, positives
from engine.curves import count_flagged, precision_recall_curve


def _check_costs(cost_fp: float, cost_fn: float) -> None:
    if not (0 < cost_fp < np.inf and 0 < cost_fn < np.inf):
        raise ValueError(f"costs must be finite and above 0, not {cost_fp} and {cost_fn}")


def break_even_threshold(cost_fp: float, cost_fn: float) -> float:
    """The calibrated probability at which flagging a case and passing it cost the same."""
    _check_costs(cost_fp, cost_fn)
    return cost_fp / (cost_fp + cost_fn)


def candidates(scores: ArrayLike) -> Floats:
    """A threshold for each way to cut the cases. Infinity flags none."""
    return np.append(np.unique(finite(scores, "scores", ndim=1)), np.inf)


def total_costs(
    y_true: ArrayLike, scores: ArrayLike, thresholds: Floats, cost_fp: float, cost_fn: float
) -> Floats:
    """What the errors cost at each threshold."""
    _check_costs(cost_fp, cost_fn)
    scores = finite(scores, "scores", ndim=1)
    is_positive = positives(y_true, "y_true", rows=len(scores))
    fp = count_flagged(scores[~is_positive], thresholds)
    fn = is_positive.sum() - count_flagged(scores[is_positive], thresholds)
    costs: Floats = cost_fp * fp + cost_fn * fn
    return costs


def best_threshold(y_true: ArrayLike, scores: ArrayLike, cost_fp: float, cost_fn: float) -> float:
    """The cheapest candidate, and the lowest of them if several tie."""
    thresholds = candidates(scores)
    costs = total_costs(y_true, scores, thresholds, cost_fp, cost_fn)
    return float(thresholds[np.argmin(costs)])


def threshold_for_recall(y_true: ArrayLike, scores: ArrayLike, target: float) -> float:
    """The highest threshold that reaches the target, and so has the fewest false alarms."""
    if not 0 < target <= 1:
        raise ValueError(f"target must be above 0 and at most 1, not {target}")
    _precision, recall, thresholds = precision_recall_curve(y_true, scores)
    return float(thresholds[recall >= target][-1])


def threshold_for_capacity(scores: ArrayLike, capacity: int) -> float:
    """The lowest candidate that flags no more than this many cases."""
    if not capacity >= 0:
        raise ValueError(f"capacity must be 0 or more, not {capacity}")
    scores = finite(scores, "scores", ndim=1)
    thresholds = candidates(scores)
    return float(thresholds[count_flagged(scores, thresholds) <= capacity][0])
