"""Softmax regression: logistic regression for K classes, with one linear score for each."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import (
    Counts,
    Floats,
    Labels,
    at_least_zero,
    table,
    training_data,
)
from engine.bayes import normalise_logs
from engine.fitting.objectives import SoftmaxObjective
from engine.fitting.optimisers import NEGLIGIBLE_GAIN, newton


class SoftmaxRegression:
    """Minimises the summed log loss plus l2 / 2 times the squared coefficients.

    The intercepts are never penalised. With two classes there are still two rows of coefficients,
    so it matches logistic regression with half the `l2`.
    """

    def __init__(self, l2: float = 0.0) -> None:
        at_least_zero(l2=l2)
        self.l2 = l2

    def fit(self, X: ArrayLike, y: ArrayLike, on_step: Callable[[], None] = lambda: None) -> Self:
        """`on_step` is called as the search goes on, and can end it by raising."""
        X, y, self.classes_, _sizes = training_data(X, y)
        # Changing the features' units, and the penalty's to match, gives the same fit sooner.
        centre, scale = X.mean(axis=0), np.sqrt(X.var(axis=0) + self.l2)
        scale[np.isclose(scale, 0, atol=1e-12 * abs(centre))] = 1
        k = np.searchsorted(self.classes_, y)
        objective = SoftmaxObjective((X - centre) / scale, k, self.l2 / scale**2, on_step)
        start = np.zeros((len(self.classes_), 1 + X.shape[1]))
        # Its steps are rough ones, so it goes on until even the summed loss gains nothing.
        *_, beta = newton(objective, start, NEGLIGIBLE_GAIN / len(y))
        self.coefficients_: Floats = beta[:, 1:] / scale
        self.intercepts_: Floats = beta[:, 0] - self.coefficients_ @ centre
        return self

    def scores(self, X: ArrayLike) -> Floats:
        """The linear score of each row for each class: shape (n, K)."""
        return self.intercepts_ + table(X, self.coefficients_.shape[1]) @ self.coefficients_.T

    def predict_proba(self, X: ArrayLike) -> Floats:
        return normalise_logs(self.scores(X))

    def predict(self, X: ArrayLike) -> Labels:
        best: Counts = self.scores(X).argmax(axis=1)
        return self.classes_[best]
