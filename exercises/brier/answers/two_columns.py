import numpy as np
from scipy.spatial.distance import sqeuclidean


def brier_score(labels, forecasts):
    truth = np.eye(2)[labels]
    both = np.column_stack([1 - forecasts, forecasts])
    return np.mean([sqeuclidean(*pair) for pair in zip(truth, both, strict=True)]) / 2
