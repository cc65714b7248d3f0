from collections.abc import Callable, Iterator
from itertools import count, islice, repeat

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Counts, Floats
from engine.logistic import Objective, linear_score, sigmoid
from exercises._shared.errors import BAD_PRODUCT

MISTAKES = Mistakes()
Path = Iterator[Floats]
Descent = Callable[[Objective, Floats, float], Path]
Fit = Callable[..., Floats]
Predict = Callable[[Floats, Floats], Counts]
DESCENT = "gradient_descent"
INTERCEPT, COEFFICIENTS = slice(0, 1), slice(1, None)


def in_turn(
    parts: list[slice], right: Descent, objective: Objective, beta: Floats, rate: float
) -> Path:
    """Each step moves these parts of beta one after another, with a fresh gradient for each."""
    while True:
        yield beta
        beta = beta.copy()
        for part in parts:
            _, moved = islice(right(objective, beta, rate), 2)
            beta[part] = moved[part]


@MISTAKES.swap(DESCENT, see="logistic/valley")
def uphill(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    return right(objective, beta, -rate)


@MISTAKES.swap(DESCENT, see="logistic/descent")
def rate_ignored(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    return right(objective, beta, 1)


@MISTAKES.swap(DESCENT, see="logistic/descent")
def rate_always_a_tenth(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    return right(objective, beta, 0.1)


@MISTAKES.swap(DESCENT, see="logistic/descent")
def rate_always_a_hundredth(
    right: Descent, objective: Objective, beta: Floats, rate: float
) -> Path:
    return right(objective, beta, 0.01)


@MISTAKES.swap(DESCENT, see="logistic/gradient")
def averaged_twice(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    return right(objective, beta, rate / objective.n)


@MISTAKES.swap(DESCENT, see="logistic/gradient")
def summed(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    return right(objective, beta, rate * objective.n)


@MISTAKES.swap(DESCENT, see="logistic/descent")
def start_ignored(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    return right(objective, np.zeros_like(beta), rate)


@MISTAKES.swap(DESCENT, see="logistic/descent")
def stale_gradient(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    start, first = islice(right(objective, beta, rate), 2)
    return (start + steps * (first - start) for steps in count())


@MISTAKES.swap(DESCENT, see="logistic/descent")
def never_moved(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    return repeat(beta)


@MISTAKES.swap(DESCENT, see="logistic/descent")
def one_step_only(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    start, first = islice(right(objective, beta, rate), 2)
    yield start
    yield from repeat(first)


@MISTAKES.swap(DESCENT, see="logistic/descent")
def one_step_short(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    yield beta
    yield from right(objective, beta, rate)


@MISTAKES.swap(DESCENT, see="logistic/descent")
def one_step_extra(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    return islice(right(objective, beta, rate), 1, None)


@MISTAKES.swap(DESCENT, see="logistic/gradient")
def intercept_frozen(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    return in_turn([COEFFICIENTS], right, objective, beta, rate)


@MISTAKES.swap(DESCENT, see="logistic/descent")
def intercept_moved_after(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    return in_turn([COEFFICIENTS, INTERCEPT], right, objective, beta, rate)


@MISTAKES.swap(DESCENT, see="logistic/descent")
def moved_one_by_one(right: Descent, objective: Objective, beta: Floats, rate: float) -> Path:
    return in_turn([slice(j, j + 1) for j in range(len(beta))], right, objective, beta, rate)


@MISTAKES.swap("logistic_fit", see="logistic/penalty")
def penalty_ignored(right: Fit, *arguments: object) -> Floats:
    return right(*arguments[:-1], 0)


@MISTAKES.swap("logistic_fit", see="logistic/descent")
def start_altered(right: Fit, X: Floats, y: Counts, start: Floats, *settings: float) -> Floats:
    start[:] = right(X, y, start, *settings)
    return start


@MISTAKES.swap("logistic_predict", see="logistic/decide")
def score_against_a_half(right: Predict, X: Floats, beta: Floats) -> Counts:
    return right(X, np.append(beta[0] - 0.5, beta[1:]))


@MISTAKES.swap("logistic_predict", see="logistic/decide")
def probability_against_zero(right: Predict, X: Floats, beta: Floats) -> Counts:
    return (sigmoid(linear_score(X, beta)) > 0).astype(int)


@MISTAKES.swap("logistic_predict", see="logistic/decide")
def probabilities_returned(right: Predict, X: Floats, beta: Floats) -> Floats:
    return sigmoid(linear_score(X, beta))


@MISTAKES.swap("logistic_predict", see="logistic/decide", raises=BAD_PRODUCT)
def shapes_do_not_meet(right: Predict, X: Floats, beta: Floats) -> Counts:
    raise ValueError("beta has one entry more than X has columns")


@MISTAKES.swap("logistic_predict", see="logistic/model")
def intercept_not_in_score(right: Predict, X: Floats, beta: Floats) -> Counts:
    return right(X, np.append(0, beta[1:]))


@MISTAKES.swap("logistic_predict", see="logistic/decide")
def classes_reversed(right: Predict, X: Floats, beta: Floats) -> Counts:
    return 1 - right(X, beta)


@MISTAKES.swap("logistic_predict", see="logistic/decide")
def tie_to_zero(right: Predict, X: Floats, beta: Floats) -> Counts:
    return np.where(linear_score(X, beta) == 0, 0, right(X, beta))


@MISTAKES.swap("logistic_predict", see="logistic/decide")
def probabilities_truncated(right: Predict, X: Floats, beta: Floats) -> Counts:
    return sigmoid(linear_score(X, beta)).astype(int)
