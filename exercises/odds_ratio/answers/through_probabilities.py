from fractions import Fraction
from math import e


def odds(p):
    return p / (1 - p)


def odds_ratio(b, step):
    return odds(1 / (1 + e ** (-b * step))) / odds(0.5)


def table_odds_ratio(a, b, c, d):
    return odds(Fraction(a, a + b)) / odds(Fraction(c, c + d))
