from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Labels

MISTAKES = Mistakes()
Loss = Callable[[Labels, Labels], float]
loss_step = MISTAKES.swap("zero_one_loss", see="intro/zero-one")


@MISTAKES.swap("zero_one_loss", see="intro/zero-one", raises="truth value of an array")
def whole_array_test(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return 1 if y_true != y_pred else 0


@loss_step
def not_averaged(right: Loss, y_true: Labels, y_pred: Labels) -> Labels:
    return np.not_equal(y_true, y_pred)


@MISTAKES.swap("zero_one_loss", see="intro/regression")
def distance(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return float(np.mean(abs(y_true - y_pred)))


@MISTAKES.swap("zero_one_loss", see="intro/regression")
def squared_distance(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return float(np.mean((y_true - y_pred) ** 2))


@loss_step
def errors_cancel(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return float(np.mean(y_true - y_pred))


@loss_step
def errors_cancel_reversed(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return float(np.mean(y_pred - y_true))


@MISTAKES.swap("zero_one_loss", see="intro/line")
def misses_only(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return float(np.mean((y_true == 1) & (y_pred == 0)))


@loss_step
def stops_at_first_case(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return right(y_true[:1], y_pred[:1]) / len(y_true)


@loss_step
def stops_at_first_error(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return min(right(y_true, y_pred), 1 / len(y_true))


@loss_step
def accuracy(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return 1 - right(y_true, y_pred)


@loss_step
def count_not_share(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return right(y_true, y_pred) * len(y_true)


@loss_step
def percentage(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return right(y_true, y_pred) * 100


@loss_step
def rounded_down(right: Loss, y_true: Labels, y_pred: Labels) -> float:
    return right(y_true, y_pred) // 1
