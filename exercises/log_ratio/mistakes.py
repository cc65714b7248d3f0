from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes

MISTAKES = Mistakes()
Step = Callable[..., float]


@MISTAKES.swap("ratio_from_logs", see="logs/underflow", raises="division by zero")
def exp_first(right: Step, log_a: float, log_b: float) -> float:
    return float(np.exp(log_a) / np.exp(log_b))


@MISTAKES.swap("ratio_from_logs", see="logs/log")
def still_a_log(right: Step, log_a: float, log_b: float) -> float:
    return log_a - log_b
