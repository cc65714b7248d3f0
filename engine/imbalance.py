"""When positives are rare: judging a ranking, rebalancing the classes, and undoing that."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, elementwise, labels, probabilities, table, whole
from engine.curves import precision_recall_curve
from engine.odds_ratios import odds


def average_precision(y_true: ArrayLike, scores: ArrayLike) -> float:
    """The precision at each threshold, weighted by the recall that the threshold adds.

    Scores that know nothing get about the share of positives, not 0.5.
    """
    precision, recall, _thresholds = precision_recall_curve(y_true, scores)
    recall_added = recall - np.append(recall[1:], 0)
    return float(np.sum(precision * recall_added))


def balanced_weights(y: ArrayLike) -> Floats:
    """A weight for each row, n / (K × the size of its class), so that all classes weigh alike."""
    y = labels(y, "y")
    classes, of_row, sizes = np.unique(y, return_inverse=True, return_counts=True)
    weights: Floats = len(y) / (len(classes) * sizes[of_row])
    return weights


@elementwise
def shift_prior(p: Floats, old_prior: Floats, new_prior: Floats) -> Floats:
    """What p becomes where positives are rarer or commoner, but each class looks as it did."""
    if not np.all((old_prior > 0) & (old_prior < 1) & (new_prior > 0) & (new_prior < 1)):
        raise ValueError("old_prior and new_prior must lie between 0 and 1")
    ratio = odds(new_prior) / odds(old_prior)
    # The odds times the ratio, in a form that allows p = 1.
    return probabilities(p, "p") * ratio / (p * ratio + (1 - p))


def smote(X: ArrayLike, count: int, neighbours: int = 5, seed: int = 0) -> Floats:
    """New rows for one class. Each lies between one of its rows and a near neighbour of that."""
    X, random = table(X), np.random.default_rng(seed)
    whole(0, count=count)
    whole(1, neighbours=neighbours)
    if len(X) < 2:
        raise ValueError("X must hold at least two rows")
    lengths = np.sum(X**2, axis=1)
    distances = lengths[:, None] + lengths - 2 * X @ X.T
    np.fill_diagonal(distances, np.inf)
    neighbours = min(neighbours, len(X) - 1)
    nearest = np.sort(np.argpartition(distances, neighbours, axis=1)[:, :neighbours])
    starts = random.integers(len(X), size=count)
    ends = nearest[starts, random.integers(neighbours, size=count)]
    rows: Floats = X[starts] + random.random((count, 1)) * (X[ends] - X[starts])
    return rows
