import math
from collections.abc import Callable

from coursekit.authoring.cases import Mistakes
from engine.metrics import ratio

MISTAKES = Mistakes()
Score = Callable[[float, float, float], float]

# Whole formulas come first, so that the slips below them can be made on top of one.


@MISTAKES.swap("f_score", see="confusion/f1")
def plain_mean(right: Score, p: float, r: float, beta: float) -> float:
    return (p + r) / 2


@MISTAKES.swap("f_score", see="confusion/f1")
def weighted_plain_mean(right: Score, p: float, r: float, beta: float) -> float:
    return (p + beta**2 * r) / (1 + beta**2)


@MISTAKES.swap("f_score", see="confusion/f-beta")
def bottom_unsquared(right: Score, p: float, r: float, beta: float) -> float:
    return ratio((1 + beta**2) * p * r, beta * p + r)


@MISTAKES.swap("f_score", see="confusion/f-beta")
def both_weighted(right: Score, p: float, r: float, beta: float) -> float:
    return ratio((1 + beta**2) * p * r, beta**2 * (p + r))


@MISTAKES.swap("f_score", see="confusion/f-beta")
def not_bracketed(right: Score, p: float, r: float, beta: float) -> float:
    return (1 + beta**2) * p * r / beta**2 * p + r


@MISTAKES.swap("f_score", see="confusion/f-beta")
def top_unsquared(right: Score, p: float, r: float, beta: float) -> float:
    return right(p, r, beta) * (1 + beta) / (1 + beta**2)


@MISTAKES.swap("f_score", see="confusion/f-beta")
def sum_squared(right: Score, p: float, r: float, beta: float) -> float:
    return right(p, r, beta) * (1 + beta) ** 2 / (1 + beta**2)


@MISTAKES.swap("f_score", see="confusion/f1")
def factor_missing(right: Score, p: float, r: float, beta: float) -> float:
    return right(p, r, beta) / (1 + beta**2)


@MISTAKES.swap("f_score", see="confusion/f-beta")
def factor_fixed(right: Score, p: float, r: float, beta: float) -> float:
    return right(p, r, beta) * 2 / (1 + beta**2)


@MISTAKES.swap("f_score", see="confusion/f-beta")
def never_squared(right: Score, p: float, r: float, beta: float) -> float:
    return right(p, r, math.sqrt(beta))


@MISTAKES.swap("f_score", see="confusion/f-beta")
def doubled(right: Score, p: float, r: float, beta: float) -> float:
    return right(p, r, math.sqrt(2 * beta))


@MISTAKES.swap("f_score", see="confusion/f-beta")
def beta_ignored(right: Score, p: float, r: float, beta: float) -> float:
    return right(p, r, 1)


@MISTAKES.swap("f_score", see="confusion/f-beta")
def leans_backwards(right: Score, p: float, r: float, beta: float) -> float:
    return right(r, p, beta)


@MISTAKES.swap("f_score", see="confusion/specificity", raises="division by zero")
def unguarded(right: Score, p: float, r: float, beta: float) -> float:
    return right(p, r, beta) if p + r else math.nan
