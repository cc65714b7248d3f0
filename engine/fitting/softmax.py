"""Softmax regression: logistic regression for K classes, with one linear score for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats, Labels, finite, labels
from engine.bayes import normalise_logs
from engine.fitting.optimisers import Product, newton


class SoftmaxRegression:
    """Minimises the summed log loss plus l2 / 2 times the squared coefficients.

    `l2` is 1 / C in scikit-learn's terms. The intercepts are never penalised. With two classes
    there are still two rows of coefficients, so it matches logistic regression with half the `l2`.
    """

    def __init__(self, l2: float = 0.0) -> None:
        if not 0 <= l2 < np.inf:
            raise ValueError(f"l2 must be finite and at least 0, not {l2}")
        self.l2 = l2

    def fit(self, X: ArrayLike, y: ArrayLike, on_step: Callable[[], None] = lambda: None) -> Self:
        """`on_step` is called as the search goes on, and can end it by raising."""
        X = finite(X, "X", ndim=2)
        y = labels(y, "y", rows=len(X))
        self.classes_ = np.unique(y)
        if len(self.classes_) < 2:
            raise ValueError("y must hold at least two classes")
        # Changing the features' units, and the penalty's to match, gives the same fit sooner.
        centre, scale = X.mean(axis=0), np.sqrt(X.var(axis=0) + self.l2)
        scale[np.isclose(scale, 0, atol=1e-12 * abs(centre))] = 1
        design = np.column_stack([np.ones(len(X)), (X - centre) / scale])
        penalty = np.append(0.0, self.l2 / scale**2)
        objective = _Objective(design, y[:, None] == self.classes_, penalty[:, None], on_step)
        *_, beta = newton(objective, np.zeros((len(penalty), len(self.classes_))))
        self.coefficients_: Floats = beta[1:].T / scale
        self.intercepts_: Floats = beta[0] - self.coefficients_ @ centre
        return self

    def scores(self, X: ArrayLike) -> Floats:
        """The linear score of each row for each class: shape (n, K)."""
        X = finite(X, "X", ndim=2)
        if X.shape[1] != (features := self.coefficients_.shape[1]):
            raise ValueError(f"X has {X.shape[1]} features; the model has {features}")
        return self.intercepts_ + X @ self.coefficients_.T

    def predict_proba(self, X: ArrayLike) -> Floats:
        return normalise_logs(self.scores(X))

    def predict(self, X: ArrayLike) -> Labels:
        best: Counts = self.scores(X).argmax(axis=1)
        return self.classes_[best]


@dataclass
class _Objective:
    """The summed log loss and the penalty, for weights with a column for each class."""

    design: Floats
    is_class: Labels
    penalty: Floats
    on_step: Callable[[], None]

    def loss(self, beta: Floats) -> float:
        z = self.design @ beta
        log_loss = np.logaddexp.reduce(z, axis=1) - z[self.is_class]
        return float(log_loss.sum() + (self.penalty * beta**2).sum() / 2)

    def gradient(self, beta: Floats) -> Floats:
        errors: Floats = normalise_logs(self.design @ beta) - self.is_class
        return self.design.T @ errors + self.penalty * beta

    def hessian(self, beta: Floats) -> Product:
        p = normalise_logs(self.design @ beta)

        def hessian_times(direction: Floats) -> Floats:
            self.on_step()  # One Newton step can take hundreds of these.
            change = self.design @ direction
            change -= np.einsum("nk,nk->n", p, change)[:, None]
            return self.design.T @ (p * change) + self.penalty * direction

        return hessian_times
