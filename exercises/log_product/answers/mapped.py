from math import fsum, log


def log_product(numbers):
    return fsum(map(log, numbers))
