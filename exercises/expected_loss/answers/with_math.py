import math


def expected_brier(q, p):
    return q * (1 - p) ** 2 + (1 - q) * p**2


def expected_log_loss(q, p):
    return -q * math.log(p) - (1 - q) * math.log(1 - p)


def kl_divergence(q, p):
    outcomes = ((q, p), (1 - q, 1 - p))
    return sum(true * math.log(true / said) for true, said in outcomes if true > 0)
