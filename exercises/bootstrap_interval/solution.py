import numpy as np


def percentile_interval(values, level):
    """(low, high): the middle part of the values that level says."""
    tail = (1 - level) / 2
    low, high = np.quantile(values, [tail, 1 - tail])
    return low, high


def bootstrap_interval(metric, y_true, p, resamples, seed, level):
    """(low, high) for metric(y_true, p)."""
    random = np.random.default_rng(seed)
    n = len(y_true)
    values = []
    for _ in range(resamples):
        rows = random.integers(n, size=n)
        # The same rows of both, so that each case keeps its label.
        values.append(metric(y_true[rows], p[rows]))
    return percentile_interval(values, level)


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    def accuracy(y_true, p):
        return np.mean((p >= 0.5) == y_true)

    y_true = np.repeat([1, 0], [76, 14])
    p = np.full(90, 0.8)
    print(bootstrap_interval(accuracy, y_true, p, 1000, 0, 0.95))
