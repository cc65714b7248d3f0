"""Scored cases sorted once, so that any threshold can then be tried at almost no cost."""

import math
from decimal import ROUND_FLOOR, Context, Decimal
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats
from engine.curves import scores_by_class
from engine.metrics import Confusion
from engine.thresholds import cost_of_errors, count_errors

_FULL_DIGITS = 17


class Ranking:
    def __init__(self, y_true: ArrayLike, scores: ArrayLike) -> None:
        self.negatives, self.positives = scores_by_class(y_true, scores)

    def errors(self, thresholds: Floats) -> tuple[Counts, Counts]:
        """The false positives and the false negatives at each threshold."""
        return count_errors(self.negatives, self.positives, thresholds)

    def counts(self, threshold: float) -> Confusion:
        fp, fn = (int(errors[0]) for errors in self.errors(np.array([threshold])))
        return Confusion(len(self.negatives) - fp, fp, fn, len(self.positives) - fn)

    def costs(self, thresholds: Floats, cost_fp: float, cost_fn: float) -> Floats:
        return cost_of_errors(*self.errors(thresholds), cost_fp, cost_fn)

    def cost(self, threshold: float, cost_fp: float, cost_fn: float) -> float:
        return float(self.costs(np.array([threshold]), cost_fp, cost_fn)[0])

    def cheapest(self, cost_fp: float, cost_fn: float) -> float:
        """A number of few digits that cuts these cases as `best_threshold` does."""
        thresholds, fp, fn = self._corners
        best = float(thresholds[np.argmin(cost_of_errors(fp, fn, cost_fp, cost_fn))])
        if best == math.inf:
            return best
        groups = (self.negatives, self.positives)
        below = [group[at - 1] for group in groups if (at := np.searchsorted(group, best))]
        floor = max(below, default=-math.inf)
        for digits in range(2, _FULL_DIGITS):
            short = float(Context(digits, ROUND_FLOOR).plus(Decimal(repr(best))))
            if short > floor:
                return short
        return best

    @cached_property
    def _corners(self) -> tuple[Floats, Counts, Counts]:
        """Lowering a threshold pays only if it catches a positive, so only those are tried."""
        thresholds = np.append(self.positives, np.inf)
        return thresholds, *self.errors(thresholds)
