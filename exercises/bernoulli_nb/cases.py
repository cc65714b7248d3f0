import numpy as np
from numpy.random import Generator

from coursekit.authoring.cases import Curve
from engine import datasets, discrete_bayes
from engine.arrays import Counts
from exercises._shared.discrete_bayes_cases import Suite

REFERENCE = discrete_bayes


def documents(random: Generator, size: int, words: int) -> Counts:
    """Each word is in one document at least and missing from two, so that even a θ with
    half of its smoothing stays between 0 and 1."""
    present = np.arange(size)[:, None] < random.integers(1, size - 1, words)
    return random.permuted(present, axis=0).astype(np.int64)


SUITE = Suite(
    discrete_bayes.BernoulliNB,
    documents,
    classes=([[1, 1, 0], [0, 1, 1], [1, 0, 0], [0, 0, 0]], [[1, 0, 0], [0, 0, 1], [0, 1, 0]]),
    queries=[[1, 0, 1], [0, 0, 1], [0, 1, 0], [1, 1, 1], [0, 0, 0]],
    unseen=[
        ([[1, 0, 0], [1, 1, 0], [0, 1, 1]], [0, 0, 1], [[1, 0, 1]]),
        ([[1, 0, 1, 0], [1, 1, 0, 0], [1, 1, 1, 0]], [0, 1, 1], [[0, 1, 0, 1], [0, 0, 0, 0]]),
    ],
    copies=[900, 600, 500],
)
groups = SUITE.groups


def words_added_in_turn() -> Curve:
    """From an empty document: a word of one topic, then one of the other, and so on."""
    data = datasets.load("word-counts")
    frequent = (data.X_train[:, [0, 5, 1, 6, 2, 7, 3, 8, 4, 9]] > 2).astype(np.int64)
    return SUITE.curve((frequent, data.y_train, np.tri(11, 10, k=-1, dtype=np.int64)), "Σx")


PICTURE = words_added_in_turn
