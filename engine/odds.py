"""Odds, log-odds and odds ratios."""

import math
from typing import TypeVar

from engine.arrays import Floats

Numbers = TypeVar("Numbers", float, Floats)


def odds(p: Numbers) -> Numbers:
    """How many times the event happens for each time that it does not."""
    return p / (1 - p)


def probability_from_odds(odds: float) -> float:
    return odds / (1 + odds)


def odds_ratio(beta: float, delta: float) -> float:
    """The factor on the odds when a feature with coefficient beta grows by delta."""
    return math.exp(beta * delta)


def table_odds_ratio(
    exposed_yes: float, exposed_no: float, unexposed_yes: float, unexposed_no: float
) -> float:
    """The odds of the outcome among the exposed, over its odds among the rest."""
    return (exposed_yes / exposed_no) / (unexposed_yes / unexposed_no)


def table_risk_ratio(
    exposed_yes: float, exposed_no: float, unexposed_yes: float, unexposed_no: float
) -> float:
    """The same comparison between probabilities."""
    exposed_risk = exposed_yes / (exposed_yes + exposed_no)
    unexposed_risk = unexposed_yes / (unexposed_yes + unexposed_no)
    return exposed_risk / unexposed_risk
