"""95% intervals for metrics, without resampling, so that a million rows are no trouble.

Each comes from the rows' *influences*: how much each row pulls the metric up or down. The
sum of their squares is the variance that the bootstrap would find. Rows of one group, such as a
patient's visits, are summed first, since they vary together.
"""

import math

import numpy as np

from engine.arrays import Counts, Flags, Floats
from engine.intervals import Interval, percentile_interval, wald_interval, wilson_interval

_RESAMPLES = 2000
_ROUNDING = 1e-24


class Measured:
    def __init__(self, value: float, influences: Floats) -> None:
        self.value, self._influences = value, influences

    def influences(self) -> Floats:
        return self._influences

    def variance(self, groups: Counts | None) -> float:
        pulls = self.influences() if groups is None else np.bincount(groups, self.influences())
        return float(np.einsum("n,n", pulls, pulls))


def mean_of(values: Floats | Flags) -> Measured:
    mean = float(values.mean())
    return Measured(mean, (values - mean) / len(values))


def share_interval(hits: Flags, among: Flags, groups: Counts | None) -> Interval | None:
    """Wilson's, for the share of hits among some rows. None if there are no such rows."""
    if not (rows := int(np.count_nonzero(among))):
        return None
    share, worth = np.count_nonzero(hits & among) / rows, effective_rows(hits, among, groups)
    return wilson_interval(share * worth, worth)


def effective_rows(hits: Flags, among: Flags, groups: Counts | None) -> float:
    """How many independent rows these are worth, for telling their share of hits."""
    rows = int(np.count_nonzero(among))
    if groups is None:
        return rows
    share = mean_of(hits[among])
    if 0 < share.value < 1:
        return _matching_rows(share, groups[among], rows)
    return len(np.unique(groups[among]))


def loss_interval(losses: Floats, groups: Counts | None) -> Interval:
    """For a mean of losses. They are skewed, so it is even on a log scale."""
    mean = mean_of(losses)
    if not mean.value:
        return Interval(0, 0)
    low, high = wald_interval(math.log(mean.value), mean.variance(groups) ** 0.5 / mean.value)
    return Interval(math.exp(low), math.exp(high))


def difference_interval(first: Measured, second: Measured, groups: Counts | None) -> Interval:
    """For two models on the same rows. Rows that are hard for both cancel out.

    A few disagreements, or none, show too little variance. So accuracies get one more in each
    direction, as Bonett and Price advise, and so do AUCs that would show none at all.
    """
    difference = Measured(first.value - second.value, first.influences() - second.influences())
    variance = difference.variance(groups)
    if not isinstance(first, _ByLevel) or variance < _ROUNDING:
        variance += 2 / len(difference.influences()) ** 2
    return wald_interval(difference.value, variance**0.5)


def f1_intervals(matrix: Counts, rows: int) -> tuple[Interval, Interval]:
    """For macro and weighted F1, by a bootstrap that draws so many rows from a confusion matrix.

    One more hit and one more error are spread over it, or a matrix with no error would never vary.
    """
    random, k = np.random.default_rng(0), len(matrix)
    cells = matrix / matrix.sum() * rows + np.where(np.eye(k), 1 / k, 1 / (k * k - k))
    draws = random.multinomial(rows, cells.ravel() / cells.sum(), _RESAMPLES)
    draws = draws.reshape(-1, *matrix.shape)
    sizes = draws.sum(axis=2)
    hits, chances = 2 * draws.diagonal(axis1=1, axis2=2), sizes + draws.sum(axis=1)
    f1 = hits / np.maximum(chances, 1)
    macro = f1.sum(axis=1) / np.count_nonzero(chances, axis=1)
    return percentile_interval(macro), percentile_interval((f1 * sizes).sum(axis=1) / rows)


class RankedRows:
    """The metrics that depend only on the order of the scores, from one sorting of them.

    A *level* is a distinct score. Rows of one class on one level have the same influence.
    """

    def __init__(self, is_positive: Flags, scores: Floats) -> None:
        self._is_positive, self._scores = is_positive, scores
        # Two sorted runs are merged far sooner than all the rows could be ranked.
        runs = [np.sort(scores.compress(rows)) for rows in (~is_positive, is_positive)]
        self._n, self._p = map(len, runs)
        order = np.argsort(ordered := np.concatenate(runs), kind="stable")
        ordered = ordered[order]
        is_new = np.append(True, ordered[1:] != ordered[:-1])
        self.positives = (order >= self._n).astype(np.float64)
        self.negatives = 1 - self.positives
        if not is_new.all():
            starts = np.flatnonzero(is_new)
            self.positives = np.add.reduceat(self.positives, starts)
            self.negatives = np.add.reduceat(self.negatives, starts)

    def by_row(self, of_negatives: Floats, of_positives: Floats) -> Floats:
        levels = np.unique(self._scores, return_inverse=True)[1]
        return np.where(self._is_positive, of_positives[levels], of_negatives[levels])

    @property
    def auc(self) -> Measured:
        """The influences are DeLong's."""
        beaten = (np.cumsum(self.negatives) - self.negatives / 2) / self._n
        beating = 1 - (np.cumsum(self.positives) - self.positives / 2) / self._p
        value = float((self.positives * beaten).sum() / self._p)
        n, p = (math.sqrt(size * (size - 1)) or 1 for size in (self._n, self._p))
        return _ByLevel(value, self, (beating - value) / n, (beaten - value) / p)

    @property
    def average_precision(self) -> Measured:
        # Worked in place: for a million levels, new memory costs more than the arithmetic.
        precision = np.cumsum(self.positives[::-1])[::-1]
        flagged = np.cumsum(self.negatives[::-1])[::-1]
        flagged += precision
        precision /= flagged
        value = float(np.einsum("n,n", self.positives, precision) / self._p)
        # A row changes the precision of every positive whose score is no higher than its own.
        weights = np.divide(self.positives, flagged, out=flagged)
        lowers = np.cumsum(weights * precision)
        raises = np.cumsum(weights) - lowers + precision - value
        lowers /= -self._p
        raises /= self._p
        return _ByLevel(value, self, lowers, raises)

    def auc_and_interval(self, groups: Counts | None) -> tuple[float, Interval]:
        if len(self.positives) == 1:
            return 0.5, Interval(0.5, 0.5)
        # Newcombe's figure for an AUC near 1, where few rows may show too little variance.
        return _as_share(self.auc, groups, 4 * self._n * self._p / (self._n + self._p))

    def average_precision_and_interval(self, groups: Counts | None) -> tuple[float, Interval]:
        measured = self.average_precision
        return _as_share(measured, groups, self._p / measured.value**2)


class _ByLevel(Measured):
    def __init__(
        self, value: float, rows: RankedRows, negatives: Floats, positives: Floats
    ) -> None:
        self.value, self._rows, self._of = min(value, 1), rows, (negatives, positives)

    def influences(self) -> Floats:
        return self._rows.by_row(*self._of)

    def variance(self, groups: Counts | None) -> float:
        if groups is not None:
            return super().variance(groups)
        counts = self._rows.negatives, self._rows.positives
        return sum(
            float(np.einsum("n,n,n", n, x, x)) for n, x in zip(counts, self._of, strict=True)
        )


def _as_share(
    measured: Measured, groups: Counts | None, most_rows: float
) -> tuple[float, Interval]:
    """With Wilson's interval, for the number of rows that would give a share this variance."""
    rows = _matching_rows(measured, groups, most_rows)
    return measured.value, wilson_interval(measured.value * rows, rows)


def _matching_rows(measured: Measured, groups: Counts | None, most: float) -> float:
    share, variance = measured.value, measured.variance(groups)
    return min(share * (1 - share) / variance, most) if 0 < share < 1 and variance else most
