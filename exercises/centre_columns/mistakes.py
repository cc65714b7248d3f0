from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Floats

MISTAKES = Mistakes()
Step = Callable[..., Floats]


@MISTAKES.swap("centre_columns", see="arrays/axis")
def one_mean_for_all(right: Step, X: Floats) -> Floats:
    return X - float(X.mean())


@MISTAKES.swap("centre_columns", see="arrays/axis", raises="broadcast")
def other_axis(right: Step, X: Floats) -> Floats:
    return np.asarray(X - X.mean(axis=1))


@MISTAKES.swap("centre_columns", see="arrays/axis")
def rows_centred(right: Step, X: Floats) -> Floats:
    return right(X.T).T
