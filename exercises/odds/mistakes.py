import math
from collections.abc import Callable

from coursekit.authoring.cases import Mistakes
from engine.odds_ratios import odds, probability_from_odds

MISTAKES = Mistakes()
Step = Callable[..., float]


@MISTAKES.swap("odds", see="coefficients/odds")
def probability_as_odds(right: Step, p: float) -> float:
    return p


@MISTAKES.swap("odds", see="coefficients/odds")
def one_plus_p(right: Step, p: float) -> float:
    return p / (1 + p)


@MISTAKES.swap("odds", see="coefficients/odds")
def odds_against(right: Step, p: float) -> float:
    return 1 / right(p)


@MISTAKES.swap("odds", see="coefficients/odds")
def decimal_odds(right: Step, p: float) -> float:
    return 1 / p


@MISTAKES.swap("log_odds", see="coefficients/log-odds")
def log_omitted(right: Step, p: float) -> float:
    return math.exp(right(p))


@MISTAKES.swap("log_odds", see="coefficients/log-odds")
def base_ten(right: Step, p: float) -> float:
    return right(p) / math.log(10)


@MISTAKES.swap("log_odds", see="coefficients/log-odds")
def base_two(right: Step, p: float) -> float:
    return right(p) / math.log(2)


@MISTAKES.swap("log_odds", see="coefficients/log-odds")
def ratio_of_logs(right: Step, p: float) -> float:
    return math.log(p) / math.log(1 - p)


@MISTAKES.swap("probability_from_odds", see="coefficients/odds")
def odds_as_probability(right: Step, value: float) -> float:
    return value


@MISTAKES.swap("probability_from_odds", see="coefficients/odds")
def other_outcome(right: Step, value: float) -> float:
    return 1 - right(value)


@MISTAKES.swap("probability_from_odds", see="coefficients/odds", raises="ZeroDivisionError")
def one_minus_odds(right: Step, value: float) -> float:
    return value / (1 - value)


@MISTAKES.swap("probability_from_odds", see="coefficients/odds")
def sum_not_bracketed(right: Step, value: float) -> float:
    return value / 1 + value


@MISTAKES.swap("probability_from_odds", see="coefficients/log-odds")
def odds_as_log_odds(right: Step, value: float) -> float:
    return right(math.exp(value))


@MISTAKES.swap("probability_after", see="coefficients/baseline")
def times_as_likely(right: Step, p: float, ratio: float) -> float:
    return p * ratio


@MISTAKES.swap("probability_after", see="coefficients/baseline")
def times_as_likely_capped(right: Step, p: float, ratio: float) -> float:
    return min(p * ratio, 1)


@MISTAKES.swap("probability_after", see="coefficients/baseline")
def baseline_ignored(right: Step, p: float, ratio: float) -> float:
    return probability_from_odds(ratio)


@MISTAKES.swap("probability_after", see="coefficients/baseline")
def ratio_added(right: Step, p: float, ratio: float) -> float:
    return probability_from_odds(odds(p) + ratio)


@MISTAKES.swap("probability_after", see="coefficients/baseline")
def ratio_as_coefficient(right: Step, p: float, ratio: float) -> float:
    return right(p, math.exp(ratio))


@MISTAKES.swap("probability_after", see="coefficients/baseline")
def ratio_divided(right: Step, p: float, ratio: float) -> float:
    return right(p, 1 / ratio)
