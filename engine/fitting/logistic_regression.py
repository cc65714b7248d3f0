"""Logistic regression as a model to fit, with Newton's method in place of gradient descent."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, Labels, at_least_zero, table, training_data
from engine.fitting.optimisers import newton
from engine.logistic import Objective, linear_score, logistic_predict, logistic_proba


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
        objective = Objective(X, y == self.classes_[1], self.l2)
        for beta in newton(objective, np.zeros_like(objective.penalty)):
            on_step()
            self.beta_ = beta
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
