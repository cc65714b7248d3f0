import math


def odds(p):
    return p / (1 - p)


def log_odds(p):
    return math.log(odds(p))


def probability_from_odds(odds):
    return odds / (1 + odds)


def probability_after(p, ratio):
    return probability_from_odds(odds(p) * ratio)
