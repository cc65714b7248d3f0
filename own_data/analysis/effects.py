"""Odds ratios in each column's own unit, from all the rows that have no gap."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Flags, Floats
from engine.fitting.scaling import Standardiser
from engine.fitting.unpenalised import Estimate, Separation, fit_unpenalised
from engine.intervals import Interval, wald_interval, wald_p_value
from engine.odds_ratios import odds_ratio
from own_data.analysis.design import Design, Term
from own_data.analysis.models import fit_penalised
from own_data.columns.typed import TypedColumn

MOST_COEFFICIENTS = 1000
_ROUNDING = 1e-12


class Effect(NamedTuple):
    term: Term | None
    """None for the intercept."""
    outcome: int
    """The class whose odds these are."""
    coefficient: float
    """The change in log-odds for one unit."""
    standard_error: float | None
    """None where the rows give no best value, and the penalised fit stands in."""
    standardised: float
    """The change for one standard deviation, or for the category."""

    @property
    def interval(self) -> Interval | None:
        return wald_interval(self.coefficient, self.standard_error) if self.standard_error else None

    @property
    def p_value(self) -> float | None:
        return wald_p_value(self.coefficient, self.standard_error) if self.standard_error else None


class Effects(NamedTuple):
    design: Design
    reference_class: int
    each: list[Effect]
    separation: Separation | None
    separating: dict[Term, int]
    """With the number of rows in each category among them."""
    collinear: list[str]
    is_too_large: bool

    @property
    def are_penalised(self) -> bool:
        return any(effect.standard_error is None for effect in self.each)


def ratio_of(coefficient: float) -> float | None:
    """None where a float cannot hold it, as for a unit far larger than the column's values."""
    return odds_ratio(coefficient, 1) if abs(coefficient) < math.log(1e300) else None


def find_effects(
    features: list[TypedColumn],
    rows: Counts,
    y: Counts,
    reference: int,
    on_step: Callable[[], None],
) -> Effects | None:
    """`y` has the classes of `rows`, and each class has some. None if no feature varies in them."""
    design = Design(filter(None, (_as_found_in(rows, feature) for feature in features)))
    if not design.terms:
        return None
    terms, order = design.terms, sorted(range(y.max() + 1), key=lambda k: k != reference)
    y, shape = np.argsort(order)[y], (len(order) - 1, 1 + len(terms))
    X = design.one_hot(design.coded(rows, {}))
    scaler = Standardiser(X[:, : len(design.numbers)])
    scales = np.concatenate([[1], scaler.scales_, np.ones(len(terms) - len(design.numbers))])
    sizes = np.count_nonzero(X, axis=0)
    is_too_large = shape[0] * len(terms) > MOST_COEFFICIENTS or len(terms) >= len(rows)
    if is_too_large:
        unknown, unflagged = np.full(shape, np.nan), np.zeros(shape, np.bool_)
        fit = Estimate(unknown, unknown, None, unflagged, unflagged[0, 1:])
    else:
        fit = fit_unpenalised(X, y, on_step)
    del X
    betas = fit.coefficients
    if np.isnan(betas).any():
        betas = np.where(
            np.isnan(betas), _penalised(design, rows, y, scaler, on_step) / scales, betas
        )
    betas = np.where(np.abs(betas * scales) < _ROUNDING, 0, betas)
    each = [
        Effect(
            terms[n - 1] if n else None,
            order[k + 1],
            float(beta),
            None if math.isnan(error := float(fit.standard_errors[k, n])) else error,
            float(beta * scales[n]),
        )
        for (k, n), beta in np.ndenumerate(betas)
    ]
    separating = {terms[n]: int(sizes[n]) for n in _where(fit.separating[:, 1:].sum(axis=0) > 0)}
    if fit.separation is Separation.QUASI_COMPLETE:
        separating = _with_references(separating, design, rows, y)
    collinear = list(dict.fromkeys(terms[n].feature for n in _where(fit.collinear)))
    return Effects(design, reference, each, fit.separation, separating, collinear, is_too_large)


def _with_references(
    separating: dict[Term, int], design: Design, rows: Counts, y: Counts
) -> dict[Term, int]:
    """A reference that lacks a class leaves all its column's ratios open, so it is named."""
    for feature in design.categorical:
        own = [term for term in separating if term.feature == feature.name]
        if len(own) == len(feature.levels) - 1:
            sizes = np.bincount(y[feature.values[rows] == 0], minlength=y.max() + 1)
            if not sizes.all():
                others = {term: size for term, size in separating.items() if term not in own}
                separating = {Term(feature.name, feature.levels[0]): int(sizes.sum())} | others
    return separating


def _where(flags: Flags) -> list[int]:
    return [int(n) for n in np.flatnonzero(flags)]


def _as_found_in(rows: Counts, feature: TypedColumn) -> TypedColumn | None:
    """Without the categories that these rows lack. None if it does not vary in them."""
    values = feature.values[rows]
    if not np.ptp(values):
        return None
    if not feature.levels:
        return feature
    present = np.flatnonzero(np.bincount(values.astype(np.int64)))
    if len(present) == len(feature.levels):
        return feature
    codes = np.searchsorted(present, feature.values).astype(np.float64)
    return replace(feature, values=codes, levels=[feature.levels[n] for n in present.tolist()])


def _penalised(
    design: Design, rows: Counts, y: Counts, scaler: Standardiser, on_step: Callable[[], None]
) -> Floats:
    """For standardised numbers, but with the intercept for numbers of 0."""
    X, count = design.one_hot(design.coded(rows, {})), len(design.numbers)
    scaler.apply(X[:, :count], out=X[:, :count])
    beta = fit_penalised(X, y, on_step)
    beta[:, 0] -= beta[:, 1 : 1 + count] @ (scaler.means_ / scaler.scales_)
    against_reference: Floats = beta[1:] - beta[0]
    return against_reference
