"""Naive Bayes: Bayes' rule, with the features independent within each class."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats, Labels, finite, labels
from engine.bayes import normalise_logs

SMOOTHING = 1e-9


def gaussian_log_density(x: Floats, mean: Floats, variance: Floats) -> Floats:
    return -0.5 * np.log(2 * np.pi * variance) - (x - mean) ** 2 / (2 * variance)


def gaussian_density(x: ArrayLike, mean: ArrayLike, variance: ArrayLike) -> Floats:
    """The height of a bell curve at x. Arrays broadcast against each other."""
    x, mean, variance = (np.asarray(values, dtype=np.float64) for values in (x, mean, variance))
    if np.isnan(x).any() or np.isnan(mean).any():
        raise ValueError("x and mean must not contain NaN")
    if not (variance > 0).all():
        raise ValueError("variance must be above 0")
    return np.exp(gaussian_log_density(x, mean, variance))


def gaussian_fit(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """Priors (K,), means (K, d) and unsmoothed variances (K, d), in sorted label order."""
    X = finite(X, "X", ndim=2)
    y = labels(y, "y", rows=len(X))
    groups = [X[y == label] for label in np.unique(y)]
    priors = np.array([len(rows) / len(X) for rows in groups])
    means = np.array([rows.mean(axis=0) for rows in groups])
    variances = np.array([rows.var(axis=0) for rows in groups])
    return priors, means, variances


def variance_floor(X: ArrayLike) -> float:
    """A sliver of the data's own spread, so that it stays tiny whatever the units."""
    return SMOOTHING * float(np.asarray(X, dtype=np.float64).var(axis=0).max() or 1.0)


class NaiveBayes(ABC):
    """Prediction, shared by every variant. Each one supplies only its likelihood."""

    classes_: Labels
    priors_: Floats

    @abstractmethod
    def log_likelihood(self, X: Floats) -> Floats:
        """log p(x | k) for each row x and class k: shape (n, K)."""

    def joint_log_likelihood(self, X: Floats) -> Floats:
        return np.log(self.priors_) + self.log_likelihood(X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        return normalise_logs(self.joint_log_likelihood(finite(X, "X", ndim=2)))

    def predict(self, X: ArrayLike) -> Labels:
        best: Counts = self.joint_log_likelihood(finite(X, "X", ndim=2)).argmax(axis=1)
        return self.classes_[best]


class GaussianNB(NaiveBayes):
    """One bell curve for each feature in each class."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.priors_, self.means_, variances = gaussian_fit(X, y)
        self.variances_ = variances + variance_floor(X)
        self.classes_ = np.unique(np.asarray(y))
        return self

    def log_likelihood(self, X: Floats) -> Floats:
        if X.shape[1] != self.means_.shape[1]:
            raise ValueError(f"X has {X.shape[1]} features; the model has {self.means_.shape[1]}")
        # Independence makes the likelihood a product over features: in logs, a sum.
        per_class = [
            gaussian_log_density(X, mean, variance).sum(axis=1)
            for mean, variance in zip(self.means_, self.variances_, strict=True)
        ]
        return np.array(per_class).T
