import math
from collections.abc import Callable

from coursekit.authoring.cases import Mistakes
from engine.intervals import wald_interval, z_value
from engine.odds_ratios import odds_ratio

MISTAKES = Mistakes()
Ends = tuple[float, ...]
Right = Callable[..., Ends]


@MISTAKES.swap("odds_ratio_interval", see="confounding/wald")
def no_exp(right: Right, beta: float, error: float, delta: float) -> Ends:
    return tuple(map(math.log, right(beta, error, delta)))


@MISTAKES.swap("odds_ratio_interval", see="confounding/wald")
def margin_on_ratio(right: Right, beta: float, error: float, delta: float) -> Ends:
    return wald_interval(odds_ratio(beta, delta), error * abs(delta))


@MISTAKES.swap("odds_ratio_interval", see="confounding/wald")
def one_standard_error(right: Right, beta: float, error: float, delta: float) -> Ends:
    return right(beta, error / z_value(), delta)


@MISTAKES.swap("odds_ratio_interval", see="confounding/wald")
def two_standard_errors(right: Right, beta: float, error: float, delta: float) -> Ends:
    return right(beta, 2 * error / z_value(), delta)


@MISTAKES.swap("odds_ratio_interval", see="coefficients/several-units")
def delta_ignored(right: Right, beta: float, error: float, delta: float) -> Ends:
    return right(beta, error, 1)


@MISTAKES.swap("odds_ratio_interval", see="confounding/wald")
def margin_not_scaled(right: Right, beta: float, error: float, delta: float) -> Ends:
    return right(beta * delta, error, 1)


@MISTAKES.swap("odds_ratio_interval", see="confounding/wald")
def ends_swapped(right: Right, beta: float, error: float, delta: float) -> Ends:
    return right(beta, error, delta)[:: -1 if delta < 0 else 1]


@MISTAKES.swap("table_standard_error", see="confounding/table")
def no_square_root(right: Callable[..., float], *cells: float) -> float:
    return right(*cells) ** 2


@MISTAKES.swap("table_standard_error", see="confounding/table")
def one_over_total(right: Callable[..., float], *cells: float) -> float:
    return math.sqrt(1 / sum(cells))


@MISTAKES.swap("table_odds_ratio", see="confounding/table")
def no_logarithm(right: Callable[..., float], *cells: float) -> float:
    return math.exp(right(*cells))


@MISTAKES.swap("table_odds_ratio", see="coefficients/table")
def groups_swapped(right: Callable[..., float], *cells: float) -> float:
    return 1 / right(*cells)
