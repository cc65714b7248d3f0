import numpy as np


def percentile_interval(values, level):
    return np.percentile(values, [50 - 50 * level, 50 + 50 * level])


def bootstrap_interval(metric, y_true, p, resamples, seed, level):
    draws = np.random.default_rng(seed).integers(0, len(p), (resamples, len(p)))
    return percentile_interval(list(map(metric, y_true[draws], p[draws])), level)
