import math


def odds_ratio(beta, delta):
    return math.exp(beta * delta)


def table_odds_ratio(exposed_yes, exposed_no, unexposed_yes, unexposed_no):
    a, b, c, d = exposed_yes, exposed_no, unexposed_yes, unexposed_no
    return (a / b) / (c / d)
