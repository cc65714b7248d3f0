import math


def gaussian_density(x, mean, variance):
    height = 1 / math.sqrt(2 * math.pi * variance)
    exponent = -((x - mean) ** 2) / (2 * variance)
    return height * math.exp(exponent)
