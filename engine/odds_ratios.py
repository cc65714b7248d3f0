"""Odds, log-odds and odds ratios."""

import numpy as np

from engine.arrays import Floats, above_zero, at_least_zero, elementwise
from engine.intervals import Interval, wald_interval


@elementwise
def odds(p: Floats) -> Floats:
    """p / (1 − p): how many times the event happens for each time that it does not."""
    if not np.all((p >= 0) & (p < 1)):
        raise ValueError("p must be at least 0 and below 1")
    return p / (1 - p)


@elementwise
def log_odds(p: Floats) -> Floats:
    above_zero(p=p)
    return np.log(odds(p))


@elementwise
def probability_from_odds(odds: Floats) -> Floats:
    at_least_zero(odds=odds)
    return odds / (1 + odds)


@elementwise
def probability_after(p: Floats, ratio: Floats) -> Floats:
    """What the probability p becomes when its odds are multiplied by the ratio."""
    at_least_zero(ratio=ratio)
    return probability_from_odds(odds(p) * ratio)


@elementwise
def odds_ratio(beta: Floats, delta: Floats) -> Floats:
    """The factor on the odds when a feature with coefficient beta grows by delta."""
    return np.exp(beta * delta)


@elementwise
def table_odds_ratio(
    exposed_yes: Floats, exposed_no: Floats, unexposed_yes: Floats, unexposed_no: Floats
) -> Floats:
    """The odds of the outcome among the exposed, over its odds among the rest."""
    _check_counts(exposed_yes, exposed_no, unexposed_yes, unexposed_no)
    return (exposed_yes / exposed_no) / (unexposed_yes / unexposed_no)


@elementwise
def table_risk_ratio(
    exposed_yes: Floats, exposed_no: Floats, unexposed_yes: Floats, unexposed_no: Floats
) -> Floats:
    """The same comparison between probabilities."""
    _check_counts(exposed_yes, exposed_no, unexposed_yes, unexposed_no)
    exposed_risk = exposed_yes / (exposed_yes + exposed_no)
    unexposed_risk = unexposed_yes / (unexposed_yes + unexposed_no)
    return exposed_risk / unexposed_risk


@elementwise
def table_standard_error(
    exposed_yes: Floats, exposed_no: Floats, unexposed_yes: Floats, unexposed_no: Floats
) -> Floats:
    """Of the logarithm of the table's odds ratio. The smallest cell counts most."""
    _check_counts(exposed_yes, exposed_no, unexposed_yes, unexposed_no)
    return np.sqrt(1 / exposed_yes + 1 / exposed_no + 1 / unexposed_yes + 1 / unexposed_no)


def odds_ratio_interval(beta: float, standard_error: float, delta: float) -> Interval:
    """The 95% Wald interval of the coefficient, with each end made an odds ratio."""
    ends = wald_interval(beta, standard_error)
    return Interval(*sorted(odds_ratio(end, delta) for end in ends))


def table_interval(
    exposed_yes: float, exposed_no: float, unexposed_yes: float, unexposed_no: float
) -> Interval:
    """The 95% Wald interval of the table's odds ratio."""
    cells = exposed_yes, exposed_no, unexposed_yes, unexposed_no
    return odds_ratio_interval(np.log(table_odds_ratio(*cells)), table_standard_error(*cells), 1)


def _check_counts(*cells: Floats) -> None:
    for cell in cells:
        above_zero(counts=cell)
