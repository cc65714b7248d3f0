import numpy as np


def percentile_interval(values, level):
    cut = (1 - level) / 2
    return np.quantile(values, cut), np.quantile(values, 1 - cut)


def bootstrap_interval(metric, y_true, p, resamples, seed, level):
    rng = np.random.default_rng(seed)
    results = []
    for _ in range(resamples):
        picked = rng.integers(len(p), size=len(p))
        results.append(metric(y_true[picked], p[picked]))
    return percentile_interval(results, level)
