import numpy as np


def sigmoid(z):
    # Both branches are computed, so numpy warns, but the right one is kept.
    return np.where(z > 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))
