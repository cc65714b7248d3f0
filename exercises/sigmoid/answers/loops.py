import math


def squash(score):
    if score >= 0:
        return 1 / (1 + math.exp(-score))
    return math.exp(score) / (1 + math.exp(score))


def sigmoid(z):
    return [squash(score) for score in z]
