"""Naive Bayes for a table that has both numbers and categories."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, training_data
from engine.naive_bayes import GaussianNB, NaiveBayes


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
        self.bells_ = GaussianNB().fit(X[:, : self.numbers_], y) if self.numbers_ else None
        self.log_shares_ = []
        for codes, levels in zip(X.T[self.numbers_ :], self.levels, strict=True):
            cells = codes.astype(np.int64) * len(sizes) + k
            counts = np.bincount(cells, minlength=levels * len(sizes)).reshape(levels, -1)
            is_met = counts.any(axis=1, keepdims=True)
            shares = (counts + 1) / (sizes + is_met.sum())
            self.log_shares_.append(np.where(is_met, np.log(shares), 0))
        return self

    def log_likelihood(self, X: Floats) -> Floats:
        total = np.zeros((len(X), len(self.classes_)))
        if self.bells_:
            total += self.bells_.log_likelihood(X[:, : self.numbers_])
        for codes, log_shares in zip(X.T[self.numbers_ :], self.log_shares_, strict=True):
            total += log_shares[codes.astype(np.int64)]
        return total
