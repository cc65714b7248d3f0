from collections.abc import Callable
from typing import Any

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Counts, Floats
from engine.curves import candidates
from engine.thresholds import break_even_threshold, total_costs

MISTAKES = Mistakes()
Search = Callable[..., float]
Bills = Callable[..., Floats]
Listing = Callable[[Floats], Floats]


@MISTAKES.swap("total_costs", see="thresholds/cost")
def costs_swapped(right: Bills, y: Counts, scores: Floats, at: Floats, *costs: float) -> Floats:
    return right(y, scores, at, *reversed(costs))


@MISTAKES.swap("total_costs", see="thresholds/cost")
def costs_ignored(right: Bills, y: Counts, scores: Floats, at: Floats, *costs: float) -> Floats:
    return right(y, scores, at, 1, 1)


@MISTAKES.swap("total_costs", see="thresholds/cost")
def rates_priced(right: Bills, y: Counts, scores: Floats, at: Floats, *costs: float) -> Floats:
    class_sizes = np.maximum(np.bincount(y, minlength=2), 1)
    return right(y, scores, at, *(costs / class_sizes))


@MISTAKES.swap("total_costs", see="thresholds/equal")
def strict(right: Bills, y: Counts, scores: Floats, at: Floats, *costs: float) -> Floats:
    return right(y, scores, np.nextafter(at, np.inf), *costs)


@MISTAKES.swap("total_costs", see="thresholds/search")
def dearest(right: Bills, *arguments: Any) -> Floats:
    return -right(*arguments)


@MISTAKES.swap("total_costs", see="thresholds/search")
def first_dip(right: Bills, *arguments: Any) -> Floats:
    bills = right(*arguments)
    rises = np.append(np.diff(bills) > 0, True)
    return bills[: rises.argmax() + 1]


@MISTAKES.swap("candidates", see="thresholds/search")
def fixed_grid(right: Listing, scores: Floats) -> Floats:
    return np.arange(101) / 100


@MISTAKES.swap("candidates", see="thresholds/search")
def ties_by_row_order(right: Listing, scores: Floats) -> Floats:
    return np.append(scores, np.inf)


@MISTAKES.swap("candidates", see="thresholds/search")
def nobody_not_tried(right: Listing, scores: Floats) -> Floats:
    thresholds = right(scores)
    return thresholds[np.isfinite(thresholds)]


@MISTAKES.swap("candidates", see="thresholds/search")
def highest_of_tied(right: Listing, scores: Floats) -> Floats:
    return right(scores)[::-1]


@MISTAKES.swap("best_threshold", see="thresholds/search")
def break_even_formula(right: Search, y: Counts, scores: Floats, *costs: float) -> float:
    return break_even_threshold(*costs)


@MISTAKES.swap("best_threshold", see="thresholds/equal")
def equal_scores_split(right: Search, y: Counts, scores: Floats, *costs: float) -> float:
    order = scores.argsort(kind="stable")
    rank = right(y[order], np.arange(len(y)), *costs)
    return float(scores[order[int(rank)]]) if np.isfinite(rank) else rank


@MISTAKES.swap("best_threshold", see="thresholds/search")
def labels_left_behind(right: Search, y: Counts, scores: Floats, *costs: float) -> float:
    return right(y, np.sort(scores), *costs)


@MISTAKES.swap("best_threshold", see="thresholds/search")
def cost_returned(right: Search, y: Counts, scores: Floats, *costs: float) -> float:
    return float(total_costs(y, scores, np.array([right(y, scores, *costs)]), *costs)[0])


@MISTAKES.swap("best_threshold", see="thresholds/search")
def position_returned(right: Search, y: Counts, scores: Floats, *costs: float) -> float:
    return int(np.searchsorted(candidates(scores), right(y, scores, *costs)))


@MISTAKES.swap("best_threshold", see="thresholds/search")
def midpoint(right: Search, y: Counts, scores: Floats, *costs: float) -> float:
    best = right(y, scores, *costs)
    return float(best + max(scores[scores < best], default=best)) / 2
