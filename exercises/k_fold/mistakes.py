from collections.abc import Callable, Iterable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Counts

MISTAKES = Mistakes()
Rounds = list[tuple[Counts, Counts]]
Step = Callable[[int, int], Rounds]
SEE = "validation/folds"


def _checking(n: int, folds: Iterable[Counts]) -> Rounds:
    return [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]


@MISTAKES.swap("k_fold", see=SEE)
def pair_swapped(right: Step, n: int, k: int) -> Rounds:
    return [(check, train) for train, check in right(n, k)]


@MISTAKES.swap("k_fold", see=SEE)
def fits_on_everything(right: Step, n: int, k: int) -> Rounds:
    return [(np.arange(n), check) for _train, check in right(n, k)]


@MISTAKES.swap("k_fold", see=SEE)
def only_later_rows(right: Step, n: int, k: int) -> Rounds:
    return [(train[train > check[0]], check) for train, check in right(n, k)]


@MISTAKES.swap("k_fold", see=SEE)
def same_fold(right: Step, n: int, k: int) -> Rounds:
    return right(n, k)[:1] * k


@MISTAKES.swap("k_fold", see=SEE)
def dealt_in_turn(right: Step, n: int, k: int) -> Rounds:
    return _checking(n, (np.arange(fold, n, k) for fold in range(k)))


@MISTAKES.swap("k_fold", see=SEE)
def spare_rows_unchecked(right: Step, n: int, k: int) -> Rounds:
    return _checking(n, np.split(np.arange(n - n % k), k))


@MISTAKES.swap("k_fold", see=SEE)
def spare_rows_last(right: Step, n: int, k: int) -> Rounds:
    return _checking(n, np.split(np.arange(n), n // k * np.arange(1, k)))
