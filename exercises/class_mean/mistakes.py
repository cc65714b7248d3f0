from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Counts, Floats

MISTAKES = Mistakes()
Step = Callable[..., float]


@MISTAKES.swap("class_mean", see="arrays/select")
def mask_averaged(right: Step, x: Floats, y: Counts, label: int) -> float:
    return float(np.mean(y == label))


@MISTAKES.swap("class_mean", see="arrays/select")
def others_counted(right: Step, x: Floats, y: Counts, label: int) -> float:
    return float(np.mean(x * (y == label)))
