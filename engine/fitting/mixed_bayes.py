"""Naive Bayes for a table that has both numbers and categories."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats, training_data
from engine.naive_bayes import SMOOTHING, GaussianNB, NaiveBayes


class MixedNB(NaiveBayes):
    """A bell curve for each number, and Laplace-smoothed shares for each category.

    The last columns of X hold categories, numbered from 0; `levels` says how many each has.
    A category that training never met is evidence for no class.
    """

    def __init__(self, levels: Sequence[int]) -> None:
        self.levels = levels

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y, self.classes_, sizes = training_data(X, y)
        self.priors_, self.features_ = sizes / len(y), X.shape[1]
        k = np.searchsorted(self.classes_, y)
        self.numbers_ = X.shape[1] - len(self.levels)
        self.bells_ = _bells(X[:, : self.numbers_], k, self.priors_) if self.numbers_ else None
        self.log_shares_ = []
        for codes, levels in zip(X.T[self.numbers_ :], self.levels, strict=True):
            cells = codes.astype(np.int64) * len(sizes) + k
            counts = np.bincount(cells, minlength=levels * len(sizes)).reshape(levels, -1)
            is_met = counts.any(axis=1, keepdims=True)
            shares = (counts + 1) / (sizes + is_met.sum())
            self.log_shares_.append(np.where(is_met, np.log(shares), 0))
        return self

    def log_likelihood(self, X: Floats) -> Floats:
        total = np.zeros((len(X), len(self.classes_)), order="F")
        if self.bells_:
            total += self.bells_.log_likelihood(X[:, : self.numbers_])
        for codes, log_shares in zip(X.T[self.numbers_ :], self.log_shares_, strict=True):
            total += log_shares[codes.astype(np.int64)]
        return total


def _bells(X: Floats, k: Counts, priors: Floats) -> GaussianNB:
    """What `GaussianNB.fit` finds, with one copy of the rows where it makes three."""
    model, variances = GaussianNB(), np.empty((len(priors), X.shape[1]))
    model.means_ = np.empty_like(variances)
    for own in range(len(priors)):
        columns = X.T.take(np.flatnonzero(k == own), axis=1)
        model.means_[own] = columns.mean(axis=1)
        columns -= model.means_[own, :, None]
        variances[own] = np.einsum("dn,dn->d", columns, columns) / columns.shape[1]
    overall = priors @ (variances + (model.means_ - priors @ model.means_) ** 2)
    model.variances_ = variances + SMOOTHING * (overall.max() or 1)
    return model
