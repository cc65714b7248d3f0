import math


def ratio_from_logs(log_a, log_b):
    return math.exp(log_a - log_b)
