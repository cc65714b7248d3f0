"""Odds ratios in each column's own unit, from the unpenalised fit wherever there is one."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Counts, Floats
from engine.fitting.unpenalised import (
    COLLINEAR_INFLATION,
    Z_95,
    Estimate,
    Separated,
    Separation,
    fit_unpenalised,
    variance_inflation,
)
from engine.odds_ratios import odds_ratio
from own_data.analysis.design import Term

MOST_COEFFICIENTS = 1000


class Effect(NamedTuple):
    term: Term
    outcome: int
    """The class whose odds these are."""
    coefficient: float
    """The change in log-odds for one unit."""
    interval: tuple[float, float] | None
    standardised: float
    """The change for one standard deviation, or for the category."""


class Effects(NamedTuple):
    reference_class: int
    each: list[Effect]
    separation: Separation | None
    separating: list[str]
    collinear: list[str]
    is_too_large: bool

    @property
    def are_penalised(self) -> bool:
        return bool(self.separation or self.collinear or self.is_too_large)


def ratio_of(coefficient: float) -> float | None:
    """None where a float cannot hold it, as for a unit far larger than the column's values."""
    return odds_ratio(coefficient, 1) if abs(coefficient) < math.log(1e300) else None


def find_effects(
    X: Floats,
    y: Counts,
    reference: int,
    terms: list[Term],
    scales: Floats,
    penalised: Floats,
    on_step: Callable[[], None],
) -> Effects:
    """`scales` turned the first columns into X's. `penalised` is the model's `beta`."""
    order = [reference, *(k for k in range(len(penalised)) if k != reference)]
    scales = np.append(scales, np.ones(len(terms) - len(scales)))

    def features(chosen: NDArray[np.bool_]) -> list[str]:
        return list(dict.fromkeys(terms[column].feature for column in np.flatnonzero(chosen)))

    collinear = features(variance_inflation(X) >= COLLINEAR_INFLATION)
    is_too_large = (len(order) - 1) * len(terms) > MOST_COEFFICIENTS
    start = penalised[order[1:]] - penalised[reference]
    fit = None if is_too_large else fit_unpenalised(X, np.argsort(order)[y], start, on_step)
    if isinstance(fit, Estimate) and not collinear:
        betas, margins = fit.coefficients, Z_95 * fit.standard_errors
    else:
        betas, margins = start[:, 1:], None
    each = []
    for (row, column), beta in np.ndenumerate(betas):
        scale, interval = float(scales[column]), None
        if margins is not None:
            margin = margins[row, column]
            interval = float(beta - margin) / scale, float(beta + margin) / scale
        each.append(
            Effect(terms[column], order[row + 1], float(beta) / scale, interval, float(beta))
        )
    if isinstance(fit, Separated):
        return Effects(reference, each, fit.kind, features(fit.columns), collinear, is_too_large)
    return Effects(reference, each, None, [], collinear, is_too_large)
