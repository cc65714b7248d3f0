import numpy as np


def percentile_interval(values, level):
    places = np.linspace(0, 1, len(values))
    return [np.interp((1 + side * level) / 2, places, sorted(values)) for side in (-1, 1)]


def bootstrap_interval(metric, y_true, p, resamples, seed, level):
    random = np.random.default_rng(seed)
    draws = [random.choice(len(p), len(p)) for _ in range(resamples)]
    return percentile_interval([metric(y_true[rows], p[rows]) for rows in draws], level)
