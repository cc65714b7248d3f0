"""Naive Bayes for counts and for yes-or-no features, such as the words of a document."""

from abc import abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats, above_zero, training_data
from engine.bayes import normalise
from engine.naive_bayes import NaiveBayes


class DiscreteNB(NaiveBayes):
    """Training by counting. Each variant says what it counts, and what the counts mean."""

    def __init__(self, alpha: float = 1.0) -> None:
        above_zero(alpha=alpha)
        self.alpha = alpha

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y, self.classes_, self.sizes_ = training_data(X, y)
        self.priors_, self.features_ = self.sizes_ / len(y), X.shape[1]
        in_class = y == self.classes_[:, None]
        self.counts_ = in_class @ self.counted(word_counts(X))
        self.theta_ = self.estimate(self.counts_, self.sizes_)
        return self

    @abstractmethod
    def counted(self, X: Floats) -> Floats:
        """The part of each document that this variant looks at."""

    @abstractmethod
    def estimate(self, counts: Floats, sizes: Counts) -> Floats:
        """Each word's smoothed probability in each class: shape (K, V)."""


class MultinomialNB(DiscreteNB):
    """Each word of a document is one draw from its class's bag."""

    def counted(self, X: Floats) -> Floats:
        return X

    def estimate(self, counts: Floats, sizes: Counts) -> Floats:
        totals: Floats = counts.sum(axis=1, keepdims=True)
        vocabulary: int = counts.shape[1]
        return (counts + self.alpha) / (totals + self.alpha * vocabulary)

    def log_likelihood(self, X: Floats) -> Floats:
        # The multinomial coefficient is left out: every class shares it.
        return word_counts(X) @ np.log(self.theta_).T


class BernoulliNB(DiscreteNB):
    """Each word of the vocabulary is one coin: present or absent."""

    def counted(self, X: Floats) -> Floats:
        return (X > 0).astype(np.float64)

    def estimate(self, counts: Floats, sizes: Counts) -> Floats:
        return (counts + self.alpha) / (sizes[:, None] + 2 * self.alpha)

    def log_likelihood(self, X: Floats) -> Floats:
        x = self.counted(word_counts(X))
        if_present, if_absent = np.log(self.theta_), np.log(1 - self.theta_)
        # Start with every word absent, then exchange the terms of those present.
        scores: Floats = if_absent.sum(axis=1) + x @ (if_present - if_absent).T
        return scores


def word_counts(X: Floats) -> Floats:
    """X itself, once it is known to hold counts."""
    if X.min() < 0:
        raise ValueError("X contains a negative count")
    return X


def word_shares(counts: Floats) -> Floats:
    """The multinomial estimate without smoothing: each word's share of its class's words."""
    return normalise(counts)


def weight_of_evidence(per_class: Floats) -> Floats:
    """The log of how much likelier something is in the second of two classes than in the first."""
    first, second = per_class
    weight: Floats = np.log(second / first)
    return weight


def word_weights(model: DiscreteNB, document: Floats) -> Floats:
    """What each word of the vocabulary adds to the second class's lead in log score."""
    if isinstance(model, BernoulliNB):
        return weight_of_evidence(np.where(document > 0, model.theta_, 1 - model.theta_))
    return document * weight_of_evidence(model.theta_)
