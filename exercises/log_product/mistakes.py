import math
from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import LOG_OF_ZERO, Mistakes

MISTAKES = Mistakes()
Step = Callable[..., float]


@MISTAKES.swap("log_product", see="logs/underflow", raises=LOG_OF_ZERO)
def product_first(right: Step, numbers: list[float]) -> float:
    return float(np.log(np.prod(numbers)))


@MISTAKES.swap("log_product", see="logs/products")
def logs_multiplied(right: Step, numbers: list[float]) -> float:
    return math.prod(map(math.log, numbers))


@MISTAKES.swap("log_product", see="logs/products")
def log_of_sum(right: Step, numbers: list[float]) -> float:
    return math.log(sum(numbers))
