from math import exp, log, sqrt


def odds_ratio_interval(beta, standard_error, delta):
    centre = beta * delta
    margin = 1.96 * standard_error * abs(delta)
    return exp(centre - margin), exp(centre + margin)


def table_interval(a, b, c, d):
    error = sqrt(1 / a + 1 / b + 1 / c + 1 / d)
    return odds_ratio_interval(log(a * d / (b * c)), error, 1)
