"""Labels and scores that test a ROC curve and the area under it alike."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, case
from engine.arrays import Counts

Ranking = tuple[ArrayLike, ArrayLike]


def ask(function: str, ranking: Ranking) -> Case:
    y_true, scores = map(np.array, ranking)
    return case(f"{function}(y_true, scores)", y_true=y_true, scores=scores)


def unequal_classes(random: Generator, rows: int) -> Counts:
    positives = random.choice([n for n in range(2, rows - 1) if 2 * n != rows])
    return random.permutation((np.arange(rows) < positives).astype(np.int64))


def rankings(random: Generator) -> dict[str, list[Ranking]]:
    """By group. Each group adds one difficulty, so that its first failure has one cause."""
    # One score in each tenth: even a coarse grid of thresholds gets these right.
    tenths = np.arange(5, 100, 10) / 100

    def rescored(ranking: Ranking, unit: float = 0.01, base: float = 0) -> Ranking:
        """The same order and ties, with other scores."""
        y_true, scores = ranking
        distinct, place = np.unique(np.array(scores), return_inverse=True)
        steps = np.sort(random.choice(99, len(distinct), replace=False)) + 1
        return y_true, (base + unit * steps[place]).round(14)

    def tied_within_classes(rows: int) -> Ranking:
        y_true = unequal_classes(random, rows)
        return rescored((y_true, 2 * random.integers(3, size=rows) + y_true))

    # A single tied pair can go only two ways, whichever way an answer sorts equal scores.
    one_tie: Ranking = [1, 1, 0, 1, 0], [0.6, 0.9, 0.2, 0.4, 0.6]
    return {
        "distinct": [
            ([0, 1, 1, 0, 1], [0.65, 0.35, 0.95, 0.15, 0.45]),
            ([1, 0, 0, 1, 0], [0.55, 0.85, 0.25, 0.15, 0.75]),
            *((unequal_classes(random, n), random.permutation(tenths)[:n]) for n in (7, 9, 10)),
        ],
        "close": [
            ([1, 0, 1, 0, 1], [0.6234003, 0.6234002, 0.95, 0.15, 0.6234004]),
            rescored(([0, 1, 1, 0, 1, 1, 0], [4, 1, 6, 0, 5, 3, 2]), unit=1e-13, base=0.6234),
        ],
        "any-scores": [
            ([0, 1, 1, 0, 1], [1.0, 0.25, 0.75, 0.0, 0.5]),
            ([1, 0, 1, 0, 1], [0.0, 0.25, 1.0, 0.75, 0.5]),
            ([0, 1, 1, 0, 1], [2.5, -1.5, 40.0, -3.0, 7.0]),
            ([0, 0, 1], [-8.0, -2.0, -5.0]),
            ([0, 1, 0], [1.0, 3.0, 2.0]),
            ([1, 0], [2.0, 3.0]),
            (unequal_classes(random, 60), random.normal(0, 5, 60)),
        ],
        "repeats": [
            ([0, 1, 1, 0, 1], [0.2, 0.8, 0.5, 0.2, 0.8]),
            ([0, 1, 0, 1, 1, 0], [0.6, 0.3, 0.6, 0.9, 0.3, 0.1]),
            tied_within_classes(11),
        ],
        "one-tie": [one_tie, rescored(one_tie)],
        "many-ties": [
            ([1, 0, 1, 0, 1], [0.8, 0.8, 0.3, 0.3, 0.8]),
            ([0, 1, 0], [0.3, 0.3, 0.3]),
            ([0, 1, 0, 1, 1, 0], [0.5, 0.9, 0.5, 0.5, 0.9, 0.5]),
            ([0, 1, 1, 0, 1], [0.6, 0.9, 0.2, 0.4, 0.6]),
            *((unequal_classes(random, n), random.integers(1, 6, n) / 8) for n in (12, 60)),
        ],
    }
