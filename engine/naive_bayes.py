"""Naive Bayes: Bayes' rule, with the features independent within each class."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import (
    Counts,
    Floats,
    Labels,
    above_zero,
    blocks,
    elementwise,
    labels,
    table,
    training_data,
)
from engine.bayes import normalise_logs

SMOOTHING = 1e-9


def gaussian_log_density(x: Floats, mean: Floats, variance: Floats) -> Floats:
    return -0.5 * np.log(2 * np.pi * variance) - (x - mean) ** 2 / (2 * variance)


@elementwise
def gaussian_density(x: Floats, mean: Floats, variance: Floats) -> Floats:
    """The height of a bell curve at x."""
    above_zero(variance=variance)
    return np.exp(gaussian_log_density(x, mean, variance))


def gaussian_fit(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """Priors (K,), means (K, d) and unsmoothed variances (K, d), in sorted label order."""
    X = table(X)
    y = labels(y, "y", rows=len(X))
    classes, sizes = np.unique(y, return_counts=True)
    bells = [mean_and_variance(X.compress(y == label, axis=0)) for label in classes]
    means, variances = np.stack(bells, axis=1)
    return sizes / len(X), means, variances


def mean_and_variance(X: Floats) -> tuple[Floats, Floats]:
    """Of each column. einsum adds up over the n rows twice as fast as `sum` does."""
    mean = np.einsum("nd->d", X) / len(X)
    gaps = X - mean
    return mean, np.einsum("nd,nd->d", gaps, gaps) / len(X)


def variance_floor(X: Floats) -> float:
    """A sliver of the data's own spread, so that it stays tiny whatever the units."""
    _means, variances = mean_and_variance(X)
    return SMOOTHING * float(variances.max() or 1.0)


class NaiveBayes(ABC):
    """Prediction, shared by every variant. Each one supplies only its likelihood."""

    classes_: Labels
    priors_: Floats
    features_: int

    @abstractmethod
    def log_likelihood(self, X: Floats) -> Floats:
        """log p(x | k) for each row x and class k: shape (n, K)."""

    def joint_log_likelihood(self, X: Floats) -> Floats:
        return np.log(self.priors_) + self.log_likelihood(X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        return normalise_logs(self.joint_log_likelihood(table(X, self.features_)))

    def predict(self, X: ArrayLike) -> Labels:
        best: Counts = self.joint_log_likelihood(table(X, self.features_)).argmax(axis=1)
        return self.classes_[best]


class GaussianNB(NaiveBayes):
    """One bell curve for each feature in each class."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y, self.classes_, _sizes = training_data(X, y)
        self.features_ = X.shape[1]
        self.priors_, self.means_, variances = gaussian_fit(X, y)
        self.variances_ = variances + variance_floor(X)
        return self

    def log_likelihood(self, X: Floats) -> Floats:
        total = np.empty((len(X), len(self.means_)), order="F")
        for rows in blocks(X):
            x = np.asfortranarray(X[rows])  # Stored by columns, which numpy adds up faster.
            for k, (mean, variance) in enumerate(zip(self.means_, self.variances_, strict=True)):
                # Independence makes the likelihood a product over features: in logs, a sum.
                total[rows, k] = gaussian_log_density(x, mean, variance).sum(axis=1)
        return total
