import math
from statistics import mean


def roc_curve(y_true, scores):
    """From (1, 1) to (0, 0), with a repeated point for each repeated score."""
    thresholds = [-math.inf, *sorted(scores), math.inf]
    rates = []
    for label in (0, 1):
        own = [s for y, s in zip(y_true, scores, strict=True) if y == label]
        rates.append(tuple(mean(int(s >= t) for s in own) for t in thresholds))
    return rates
