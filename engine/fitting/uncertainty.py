"""95% intervals for metrics, without resampling, so that a million rows are no trouble.

Each comes from the rows' *influences*: how much each row pulls the metric up or down. The
sum of their squares is the variance that the bootstrap would find. Rows of one group, such as a
patient's visits, are summed first, since they vary together.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Flags, Floats
from engine.intervals import Interval, percentile_interval, wald_interval, wilson_interval

_RESAMPLES = 2000


class Measured(NamedTuple):
    value: float
    influences: Floats

    def variance(self, groups: Counts | None) -> float:
        pulls = self.influences if groups is None else np.bincount(groups, self.influences)
        return float(np.einsum("n,n", pulls, pulls))


def mean_of(values: Floats | Flags) -> Measured:
    mean = float(values.mean())
    return Measured(mean, (values - mean) / len(values))


def share_interval(hits: Flags, among: Flags, groups: Counts | None) -> Interval | None:
    """Wilson's, for the share of hits among some rows. None if there are no such rows."""
    if not (rows := np.count_nonzero(among)):
        return None
    share = np.count_nonzero(hits & among) / rows
    if groups is None:
        return wilson_interval(share * rows, rows)
    if 0 < share < 1:
        return _as_share(mean_of(hits[among]), groups[among], rows)
    count = len(np.unique(groups[among]))
    return wilson_interval(share * count, count)


def loss_interval(losses: Floats, groups: Counts | None) -> Interval:
    """For a mean of losses. They are skewed, so it is even on a log scale."""
    mean = mean_of(losses)
    if not mean.value:
        return Interval(0, 0)
    low, high = wald_interval(math.log(mean.value), mean.variance(groups) ** 0.5 / mean.value)
    return Interval(math.exp(low), math.exp(high))


def difference_interval(first: Measured, second: Measured, groups: Counts | None) -> Interval:
    """For two models on the same rows. Rows that are hard for both cancel out."""
    difference = Measured(first.value - second.value, first.influences - second.influences)
    return wald_interval(difference.value, difference.variance(groups) ** 0.5)


def f1_intervals(matrix: Counts, rows: int) -> tuple[Interval, Interval]:
    """For macro and weighted F1, by a bootstrap that draws so many rows from a confusion matrix."""
    random = np.random.default_rng(0)
    cells = np.flatnonzero(matrix)
    draws = random.multinomial(rows, matrix.ravel()[cells] / matrix.sum(), _RESAMPLES)
    true, predicted = (np.eye(len(matrix))[side] for side in np.divmod(cells, len(matrix)))
    sizes = draws @ true
    hits, chances = 2 * draws @ (true * predicted), sizes + draws @ predicted
    f1 = hits / np.maximum(chances, 1)
    macro = f1.sum(axis=1) / np.count_nonzero(chances, axis=1)
    return percentile_interval(macro), percentile_interval((f1 * sizes).sum(axis=1) / rows)


class RankedRows:
    """The metrics that depend only on the order of the scores, from one sorting of them."""

    def __init__(self, is_positive: Flags, scores: Floats) -> None:
        order = np.argsort(scores)
        ordered, self._is_positive = scores[order], is_positive
        # A level is a distinct score. Each has two slots: for its negatives and its positives.
        slots = np.append(0, np.cumsum(ordered[1:] != ordered[:-1])) * 2 + is_positive[order]
        self._slots = np.empty_like(slots)
        self._slots[order] = slots
        counts = np.bincount(slots, minlength=slots[-1] // 2 * 2 + 2)
        self._negatives, self._positives = counts[::2], counts[1::2]
        self._n, self._p = int(self._negatives.sum()), int(self._positives.sum())

    @cached_property
    def auc(self) -> Measured:
        """The influences are DeLong's."""
        beaten = (np.cumsum(self._negatives) - self._negatives / 2) / self._n
        beating = 1 - (np.cumsum(self._positives) - self._positives / 2) / self._p
        value = float((self._positives * beaten).sum() / self._p)
        n, p = (math.sqrt(size * (size - 1)) or 1 for size in (self._n, self._p))
        return self._measured(value, (beating - value) / n, (beaten - value) / p)

    @cached_property
    def average_precision(self) -> Measured:
        tp = np.cumsum(self._positives[::-1])[::-1]
        flagged = tp + np.cumsum(self._negatives[::-1])[::-1]
        precision, weights = tp / flagged, self._positives / flagged
        value = float((self._positives * precision).sum() / self._p)
        # A row changes the precision of every positive whose score is no higher than its own.
        lowers = np.cumsum(weights * precision)
        raises = np.cumsum(weights) - lowers + precision - value
        return self._measured(value, -lowers / self._p, raises / self._p)

    def auc_interval(self, groups: Counts | None) -> Interval:
        if len(self._positives) == 1:
            return Interval(0.5, 0.5)
        # Newcombe's figure for an AUC near 1, where few rows may show too little variance.
        return _as_share(self.auc, groups, 4 * self._n * self._p / (self._n + self._p))

    def average_precision_interval(self, groups: Counts | None) -> Interval:
        measured = self.average_precision
        return _as_share(measured, groups, self._p / measured.value**2)

    def _measured(self, value: float, of_negatives: Floats, of_positives: Floats) -> Measured:
        by_slot = np.column_stack([of_negatives, of_positives])
        return Measured(min(value, 1), by_slot.take(self._slots))


def _as_share(measured: Measured, groups: Counts | None, most_rows: float) -> Interval:
    """Wilson's interval, for the number of rows that would give a share this variance."""
    share, variance = measured.value, measured.variance(groups)
    rows = (
        min(share * (1 - share) / variance, most_rows) if 0 < share < 1 and variance else most_rows
    )
    return wilson_interval(share * rows, rows)
