from itertools import pairwise

import numpy as np


def reliability_curve(y_true, p, bins):
    rows = []
    for low, high in pairwise(np.linspace(0, 1, bins + 1)):
        inside = (p >= low) & ((p < high) | (high == 1))
        if inside.any():
            rows.append((p[inside].mean(), y_true[inside].mean(), inside.sum()))
    return np.array(rows).T


def brier_decomposition(y_true, p, bins):
    said, seen, counts = reliability_curve(y_true, p, bins)
    weights = counts / len(p)
    return [weights @ (said - seen) ** 2, weights @ (seen * (1 - seen))]
