"""Odds, log-odds and odds ratios."""

import math
from typing import TypeVar

import numpy as np

from engine.arrays import Floats

Numbers = TypeVar("Numbers", float, Floats)


def odds(p: Numbers) -> Numbers:
    """How many times the event happens for each time that it does not."""
    if not np.all((p >= 0) & (p < 1)):
        raise ValueError("p must be at least 0 and below 1")
    return p / (1 - p)


def log_odds(p: float) -> float:
    return math.log(odds(p))


def probability_from_odds(odds: float) -> float:
    if not 0 <= odds < math.inf:
        raise ValueError("odds must be finite and at least 0")
    return odds / (1 + odds)


def probability_after(p: float, ratio: float) -> float:
    """What the probability p becomes when its odds are multiplied by the ratio."""
    return probability_from_odds(odds(p) * ratio)


def odds_ratio(beta: float, delta: float) -> float:
    """The factor on the odds when a feature with coefficient beta grows by delta."""
    if math.isnan(beta * delta):
        raise ValueError("beta and delta must not be NaN")
    return math.exp(beta * delta)


def table_odds_ratio(
    exposed_yes: float, exposed_no: float, unexposed_yes: float, unexposed_no: float
) -> float:
    """The odds of the outcome among the exposed, over its odds among the rest."""
    if not all(count > 0 for count in (exposed_yes, exposed_no, unexposed_yes, unexposed_no)):
        raise ValueError("all four counts must be above 0")
    return (exposed_yes / exposed_no) / (unexposed_yes / unexposed_no)


def table_risk_ratio(
    exposed_yes: float, exposed_no: float, unexposed_yes: float, unexposed_no: float
) -> float:
    """The same comparison between probabilities."""
    exposed_risk = exposed_yes / (exposed_yes + exposed_no)
    unexposed_risk = unexposed_yes / (unexposed_yes + unexposed_no)
    return exposed_risk / unexposed_risk
