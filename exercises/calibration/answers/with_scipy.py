import numpy as np
from scipy.stats import binned_statistic


def reliability_curve(y_true, p, bins):
    def per_bin(values, statistic):
        return binned_statistic(p, values, statistic, bins, range=(0, 1)).statistic

    counts = per_bin(p, "count")
    used = counts > 0
    return per_bin(p, "mean")[used], per_bin(y_true, "mean")[used], counts[used]


def brier_decomposition(y_true, p, bins):
    said, seen, counts = reliability_curve(y_true, p, bins)
    return np.average([(said - seen) ** 2, seen - seen**2], axis=1, weights=counts)
