from collections.abc import Callable

from coursekit.authoring.cases import Mistakes
from engine.odds_ratios import table_risk_ratio

MISTAKES = Mistakes()
Ratio = Callable[..., float]


@MISTAKES.swap("odds_ratio", see="coefficients/odds-ratio")
def coefficient_returned(right: Ratio, beta: float, delta: float) -> float:
    return beta


@MISTAKES.swap("odds_ratio", see="coefficients/odds-ratio")
def log_odds_change(right: Ratio, beta: float, delta: float) -> float:
    return beta * delta


@MISTAKES.swap("odds_ratio", see="coefficients/odds-ratio")
def base_ten(right: Ratio, beta: float, delta: float) -> float:
    return float(10 ** (beta * delta))


@MISTAKES.swap("odds_ratio", see="coefficients/odds-ratio")
def coefficient_as_ratio(right: Ratio, beta: float, delta: float) -> float:
    return float(beta**delta)


@MISTAKES.swap("odds_ratio", see="coefficients/several-units")
def changes_added(right: Ratio, beta: float, delta: float) -> float:
    return 1 + (right(beta, 1) - 1) * delta


@MISTAKES.swap("odds_ratio", see="coefficients/several-units")
def delta_ignored(right: Ratio, beta: float, delta: float) -> float:
    return right(beta, 1)


@MISTAKES.swap("odds_ratio", see="coefficients/several-units")
def ratio_times_delta(right: Ratio, beta: float, delta: float) -> float:
    return right(beta, 1) * delta


@MISTAKES.swap("odds_ratio", see="coefficients/several-units")
def delta_added(right: Ratio, beta: float, delta: float) -> float:
    return right(beta + delta, 1)


@MISTAKES.swap("odds_ratio", see="coefficients/signs")
def sign_flipped(right: Ratio, beta: float, delta: float) -> float:
    return right(-beta, delta)


@MISTAKES.swap("odds_ratio", see="coefficients/signs")
def relative_change(right: Ratio, beta: float, delta: float) -> float:
    return right(beta, delta) - 1


@MISTAKES.swap("odds_ratio", see="coefficients/not-probability")
def ratio_as_probability(right: Ratio, beta: float, delta: float) -> float:
    return right(beta, delta) / (1 + right(beta, delta))


@MISTAKES.swap("table_odds_ratio", see="coefficients/table")
def risk_ratio(right: Ratio, *cells: float) -> float:
    return table_risk_ratio(*cells)


@MISTAKES.swap("table_odds_ratio", see="coefficients/table")
def plain_odds(right: Ratio, yes: float, no: float, *unexposed: float) -> float:
    return yes / no


@MISTAKES.swap("table_odds_ratio", see="coefficients/table")
def odds_difference(right: Ratio, a: float, b: float, c: float, d: float) -> float:
    return a / b - c / d


@MISTAKES.swap("table_odds_ratio", see="coefficients/table")
def division_not_bracketed(right: Ratio, a: float, b: float, c: float, d: float) -> float:
    return a / b / c / d


@MISTAKES.swap("table_odds_ratio", see="coefficients/table")
def product_not_bracketed(right: Ratio, a: float, b: float, c: float, d: float) -> float:
    return a * d / b * c


@MISTAKES.swap("table_odds_ratio", see="coefficients/table")
def groups_reversed(right: Ratio, a: float, b: float, c: float, d: float) -> float:
    return right(c, d, a, b)
