from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Floats

MISTAKES = Mistakes()
Step = Callable[..., Floats]


@MISTAKES.swap("row_shares", see="arrays/keepdims", raises="broadcast")
def sums_flat(right: Step, S: Floats) -> Floats:
    return np.asarray(S / S.sum(axis=1))


@MISTAKES.swap("row_shares", see="arrays/axis")
def columns_summed(right: Step, S: Floats) -> Floats:
    return right(S.T).T


@MISTAKES.swap("row_shares", see="arrays/axis")
def one_sum_for_all(right: Step, S: Floats) -> Floats:
    return S / float(S.sum())
