import math


def odds_ratio_interval(beta, standard_error, delta):
    ratio = math.e**beta
    factor = math.e ** (1.96 * standard_error)
    low, high = (ratio / factor) ** delta, (ratio * factor) ** delta
    if delta < 0:
        low, high = high, low
    return [low, high]


def table_interval(exposed_yes, exposed_no, unexposed_yes, unexposed_no):
    ratio = (exposed_yes / exposed_no) / (unexposed_yes / unexposed_no)
    variance = 1 / exposed_yes + 1 / exposed_no + 1 / unexposed_yes + 1 / unexposed_no
    factor = math.exp(1.96 * variance**0.5)
    return [ratio / factor, ratio * factor]
