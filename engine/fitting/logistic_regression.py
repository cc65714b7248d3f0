"""Logistic regression as a model to fit, with Newton's method in place of gradient descent."""

from collections.abc import Callable
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, Labels, at_least_zero, table, training_data
from engine.fitting.optimisers import newton
from engine.logistic import Objective, linear_score, logistic_predict, logistic_proba

_SAMPLE_ROWS = 20_000
_SAMPLE_STEPS = 8


class LogisticRegression:
    """Minimises the summed log loss plus l2 / 2 times the squared coefficients, by Newton's method.

    Class 1 is the second label in sorted order. The intercept is never penalised. Separable classes
    have no best fit without a penalty: the search stops once the loss is negligible.
    """

    def __init__(self, l2: float = 0.0) -> None:
        at_least_zero(l2=l2)
        self.l2 = l2

    def fit(self, X: ArrayLike, y: ArrayLike, on_step: Callable[[], None] = lambda: None) -> Self:
        """`on_step` is called as the search goes on, and can end it by raising."""
        X, y, self.classes_, _sizes = training_data(X, y)
        if len(self.classes_) > 2:
            raise ValueError("y holds more than two classes, which needs SoftmaxRegression")
        X = np.asfortranarray(X)  # Every step reads it column by column.
        objective = Objective(X, y == self.classes_[1], self.l2, on_step)
        *_, self.beta_ = newton(objective, _start(objective))
        self.intercept_, self.coefficients_ = float(self.beta_[0]), self.beta_[1:]
        return self

    def log_odds(self, X: ArrayLike) -> Floats:
        return linear_score(self._rows(X), self.beta_)

    def predict_proba(self, X: ArrayLike) -> Floats:
        return logistic_proba(self._rows(X), self.beta_)

    def predict(self, X: ArrayLike) -> Labels:
        return self.classes_[logistic_predict(self._rows(X), self.beta_)]

    def _rows(self, X: ArrayLike) -> Floats:
        return table(X, len(self.coefficients_))


def _start(objective: Objective) -> Floats:
    """Zeros. With many rows, a few steps on a sample of them save as many steps on them all."""
    zeros = np.zeros_like(objective.penalty)
    if objective.n < 2 * _SAMPLE_ROWS:
        return zeros
    rows = slice(None, None, objective.n // _SAMPLE_ROWS)
    # Penalised, because a sample can be separable where the whole is not.
    sample = Objective(objective.X[rows].copy("F"), objective.y[rows], l2=1)
    *_, beta = islice(newton(sample, zeros), _SAMPLE_STEPS)
    return min(zeros, beta, key=objective.loss)
