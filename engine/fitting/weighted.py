"""Logistic regression on rows that carry weights: class weights, or the counts of a table."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, finite, positives
from engine.fitting.optimisers import newton
from engine.logistic import Objective


class Fit(NamedTuple):
    beta: Floats
    standard_errors: Floats
    """They hold where the weights are counts of independent cases."""


def weighted_fit(X: ArrayLike, y: ArrayLike, weights: ArrayLike) -> Fit:
    """With no penalty. For columns that may separate the classes, see `fit_unpenalised`."""
    weights = finite(weights, "weights", ndim=1)
    is_positive = positives(y, "y", rows=len(weights))
    if not (weights[is_positive].any() and weights[~is_positive].any()):
        raise ValueError("both classes need some weight")
    objective = Objective(X, y, weights=weights)
    *_, beta = newton(objective, np.zeros_like(objective.penalty))
    # The more sharply the loss curves around its lowest point, the surer that point is.
    covariance = np.linalg.inv(objective.n * objective.hessian(beta))
    return Fit(beta, np.sqrt(covariance.diagonal()))
