"""Logistic regression as a model to fit, with Newton's method in place of gradient descent."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats
from engine.fitting.optimisers import newton
from engine.logistic import Objective, linear_score, logistic_predict, logistic_proba


class LogisticRegression:
    """Minimises the summed log loss plus l2 / 2 times the squared coefficients, by Newton's method.

    `l2` is 1 / C in scikit-learn's terms. The intercept is never penalised. Separable classes have
    no best fit without a penalty: the search stops once the loss is negligible.
    """

    def __init__(self, l2: float = 0.0) -> None:
        self.l2 = l2

    def fit(self, X: ArrayLike, y: ArrayLike, on_step: Callable[[], None] = lambda: None) -> Self:
        """`on_step` is called as the search goes on, and can end it by raising."""
        objective = Objective(X, y, self.l2)
        for beta in newton(objective, np.zeros_like(objective.penalty)):
            on_step()
            self.beta_ = beta
        self.intercept_, self.coefficients_ = float(self.beta_[0]), self.beta_[1:]
        return self

    def log_odds(self, X: ArrayLike) -> Floats:
        return linear_score(X, self.beta_)

    def predict_proba(self, X: ArrayLike) -> Floats:
        return logistic_proba(X, self.beta_)

    def predict(self, X: ArrayLike) -> Counts:
        return logistic_predict(X, self.beta_)
