import math


def brier_score(y_true, p):
    total = 0
    for label, forecast in zip(y_true, p, strict=True):
        gap = 1 - forecast if label == 1 else forecast
        total += math.pow(gap, 2)
    return total / len(p)
