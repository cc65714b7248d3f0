"""Cross-validation: every case is tested once, by a model that was fitted without it."""

import numpy as np

from engine.arrays import Counts


def k_fold(n: int, k: int) -> list[tuple[Counts, Counts]]:
    """(training rows, test rows) for each of k folds, in order. The first folds take any spare."""
    if not 2 <= k <= n:
        raise ValueError(f"k must be from 2 to the number of rows, {n}, not {k}")
    rows = np.arange(n)
    return [(np.delete(rows, fold), fold) for fold in np.array_split(rows, k)]
