import numpy as np


def apply_threshold(scores, threshold=0.5):
    return np.greater_equal(scores, threshold)
