"""The plain maximum-likelihood fit that odds ratios come from, as far as the rows determine it."""

from collections.abc import Callable
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Flags, Floats
from engine.fitting.objectives import SoftmaxObjective
from engine.fitting.optimisers import newton
from engine.fitting.separation import Likelihood, separated_pairs

COLLINEAR_INFLATION = 1000
"""The other columns explain 99.9% of such a column's variance."""
_RIDGE = 1e-10
_ROWS_TO_START = 20_000
_STEPS_TO_START = 8
_MOVES = 1e-5


class Separation(StrEnum):
    COMPLETE = "complete"
    QUASI_COMPLETE = "quasi-complete"


class Estimate(NamedTuple):
    coefficients: Floats
    """Shape (K - 1, 1 + d): each later class against class 0. NaN where there is no best value."""
    standard_errors: Floats
    separation: Separation | None
    separating: Flags
    """The coefficients that separation leaves without a value."""
    collinear: Flags
    """The columns that can be worked out from the others, or very nearly."""


def fit_unpenalised(X: Floats, y: Counts, on_step: Callable[[], None] = lambda: None) -> Estimate:
    """Logistic regression for classes numbered from 0. X is rescaled in place, to save a copy."""
    likelihood = Likelihood(X, y, on_step)
    shape, dependent = likelihood.origin.shape, _undetermined(likelihood)
    collinear = _variance_inflation(likelihood) >= COLLINEAR_INFLATION
    collinear |= dependent[0, 1:]

    separated, beta = separated_pairs(likelihood, _start(likelihood, y))
    if separated.sum() == y.max() * len(y):
        nothing = np.full(shape, np.nan)
        return Estimate(nothing, nothing, Separation.COMPLETE, np.ones(shape, np.bool_), collinear)
    likelihood.restore(separated)
    beta, _has_settled = likelihood.descend(beta)
    hessian = likelihood.hessian(beta)
    # A curve too slight for floats to tell from none gives a huge error, and not a failure.
    covariance = np.linalg.inv(hessian + np.diag(hessian.diagonal() * 1e-15 + 1e-300)) / len(y)
    to_units, units = _uncentring(likelihood), np.append(1.0, likelihood.scales)
    variances = np.abs(((to_units @ covariance) * to_units).sum(axis=1))
    unknown = _undetermined(likelihood)
    return Estimate(
        np.where(unknown, np.nan, (to_units @ beta.ravel()).reshape(shape) / units),
        np.where(unknown, np.nan, np.sqrt(variances).reshape(shape) / units),
        Separation.QUASI_COMPLETE if separated.any() else None,
        unknown & ~dependent if (unknown & ~dependent).any() else unknown & separated.any(),
        collinear,
    )


def _variance_inflation(likelihood: Likelihood) -> Floats:
    """1 / (1 - R²) for each column, with R² from regressing it on the rest."""
    size = likelihood.origin.shape[1]
    moments = likelihood.curvature[:size, :size] / likelihood.curvature[0, 0]
    covariance = moments[1:, 1:] - np.outer(moments[0, 1:], moments[0, 1:])
    deviations = np.sqrt(np.maximum(covariance.diagonal(), _RIDGE**2))
    # The ridge turns an exact dependence into a huge figure, for just the columns in it.
    correlations = covariance / np.outer(deviations, deviations) + _RIDGE * np.eye(len(deviations))
    return np.linalg.inv(correlations).diagonal().astype(np.float64)


def _start(likelihood: Likelihood, y: Counts) -> Floats:
    """Rough steps of a penalised fit, on a sample of the rows, save as many exact ones."""
    sample, origin = slice(None, None, len(y) // _ROWS_TO_START + 1), likelihood.origin
    if y[sample].max() < y.max():
        return origin
    objective = SoftmaxObjective(likelihood.X[sample].copy("F"), y[sample], 1, likelihood.on_step)
    *_, beta = islice(newton(objective, origin), _STEPS_TO_START)
    return min(origin, beta, key=likelihood.loss)


def _uncentring(likelihood: Likelihood) -> Floats:
    """The matrix that turns beta into one whose intercept is for columns of 0."""
    matrix = np.eye(likelihood.origin.shape[1])
    matrix[0, 1:] = -likelihood.centres / likelihood.scales
    return np.kron(np.eye(len(likelihood.origin)), matrix).astype(np.float64)


def _undetermined(likelihood: Likelihood) -> Flags:
    """The coefficients that some flat direction moves."""
    recipes = _uncentring(likelihood) / likelihood.sizes
    moves = np.linalg.norm(recipes @ likelihood.flat, axis=1) / np.linalg.norm(recipes, axis=1)
    undetermined: Flags = moves > _MOVES
    return undetermined.reshape(likelihood.origin.shape)
