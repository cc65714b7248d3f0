from math import e


def ratio_from_logs(log_a, log_b):
    return e ** (log_a - log_b)
