"""The plain maximum-likelihood fit that odds ratios come from, and the two ways it can fail."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Flags, Floats
from engine.fitting.objectives import AgainstFirstClass
from engine.fitting.optimisers import newton, solve

COLLINEAR_INFLATION = 1000
"""The other columns explain 99.9% of such a column's variance."""
Z_95 = 1.959963984540054
# At a true optimum one more Newton step moves no log-odds. Under separation it moves some by 1.
_STILL_MOVING = 0.1
_RIDGE = 1e-10


class Separation(StrEnum):
    COMPLETE = "complete"
    QUASI_COMPLETE = "quasi-complete"


class Separated(NamedTuple):
    kind: Separation
    columns: Flags
    """Those whose coefficients run off to infinity."""


class Estimate(NamedTuple):
    coefficients: Floats
    """Shape (K - 1, d): the log-odds of each later class against class 0."""
    standard_errors: Floats


def variance_inflation(X: Floats) -> Floats:
    """1 / (1 - R²) for each column, with R² from regressing it on the rest."""
    correlations = np.atleast_2d(np.corrcoef(X, rowvar=False))
    # The ridge turns an exact dependence into a huge figure, for just the columns in it.
    return np.linalg.inv(correlations + _RIDGE * np.eye(X.shape[1])).diagonal().astype(np.float64)


def fit_unpenalised(
    X: Floats, y: Counts, start: Floats, on_step: Callable[[], None]
) -> Estimate | Separated:
    """Logistic regression for classes numbered from 0, or why it has no best fit.

    `start` has shape (K - 1, 1 + d). A penalised fit is a good one, which saves most steps.
    """
    objective = AgainstFirstClass(X, y, on_step)
    for beta in newton(objective, start):
        if _makes_no_error(objective.scores(beta), objective.is_class):
            return Separated(Separation.COMPLETE, np.ones(X.shape[1], np.bool_))
    hessian = objective.hessian(beta)
    step = solve(hessian, objective.gradient(beta))
    if np.abs(objective.scores(step)).max() > _STILL_MOVING:
        moves = np.abs(step[:, 1:]).max(axis=0)
        return Separated(Separation.QUASI_COMPLETE, moves > 0.01 * moves.max())
    variances = np.linalg.pinv(hessian, hermitian=True).diagonal().reshape(beta.shape) / len(y)
    return Estimate(beta[:, 1:], np.sqrt(np.abs(variances[:, 1:])))


def _makes_no_error(z: Floats, is_class: Flags) -> bool:
    own = np.where(is_class, z, -np.inf).max(axis=0)
    rivals = np.where(is_class, -np.inf, z).max(axis=0)
    return bool((own > rivals + _STILL_MOVING).all())
