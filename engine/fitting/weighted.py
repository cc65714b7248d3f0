"""Logistic regression on rows that carry weights: class weights, or the counts of a table."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, at_least_zero, finite, positives, table
from engine.fitting.optimisers import newton
from engine.logistic import Objective


class Fit(NamedTuple):
    beta: Floats
    standard_errors: Floats
    """They hold where the weights are counts of independent cases."""


def weighted_fit(X: ArrayLike, y: ArrayLike, weights: ArrayLike) -> Fit:
    """With no penalty. For columns that may separate the classes, see `fit_unpenalised`."""
    weights = finite(weights, "weights", ndim=1)
    at_least_zero(weights=weights)
    X = table(X)
    is_positive = positives(y, "y", rows=len(X))
    if len(weights) != len(X):
        raise ValueError(f"weights must hold {len(X)} numbers, one per row, not {len(weights)}")
    if not (weights[is_positive].any() and weights[~is_positive].any()):
        raise ValueError("both classes need some weight")
    objective = Objective(X, is_positive, weights=weights)
    *_, beta = newton(objective, np.zeros_like(objective.penalty))
    # The more sharply the loss curves around its lowest point, the surer that point is.
    covariance = np.linalg.inv(objective.n * objective.hessian(beta))
    return Fit(beta, np.sqrt(covariance.diagonal()))
