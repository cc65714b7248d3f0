"""Scoring rules: what reporting p costs on average, when the true probability is q.

Every function takes numbers or arrays that broadcast together. Logarithms are natural.
"""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, elementwise, probabilities


def expectation(q: ArrayLike, loss_if_1: ArrayLike, loss_if_0: ArrayLike) -> Floats:
    """Each outcome's loss, weighed by how often that outcome really happens."""
    q = probabilities(q, "q")
    # An outcome that never happens costs nothing, even if its loss is infinite.
    return q * np.where(q > 0, loss_if_1, 0) + (1 - q) * np.where(q < 1, loss_if_0, 0)


def surprise(p: Floats) -> Floats:
    """The log loss of an outcome that was given probability p: infinite at 0."""
    with np.errstate(divide="ignore"):
        return -np.log(p)


@elementwise
def expected_brier(q: Floats, p: Floats) -> Floats:
    p = probabilities(p, "p")
    return expectation(q, (1 - p) ** 2, p**2)


@elementwise
def expected_log_loss(q: Floats, p: Floats) -> Floats:
    p = probabilities(p, "p")
    return expectation(q, surprise(p), surprise(1 - p))


@elementwise
def expected_zero_one(q: Floats, p: Floats) -> Floats:
    """A report of 0.5 or more predicts class 1."""
    p = probabilities(p, "p")
    return expectation(q, p < 0.5, p >= 0.5)


@elementwise
def expected_absolute_error(q: Floats, p: Floats) -> Floats:
    """Not a proper rule: it pays to exaggerate."""
    p = probabilities(p, "p")
    return expectation(q, 1 - p, p)


@elementwise
def entropy(q: Floats) -> Floats:
    """The expected log loss of reporting the truth."""
    return expected_log_loss(q, q)


@elementwise
def kl_divergence(q: Floats, p: Floats) -> Floats:
    """What reporting p costs beyond that."""
    return expected_log_loss(q, p) - entropy(q)
