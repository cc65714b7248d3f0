import numpy as np


def sigmoid(z):
    out = np.empty_like(z, dtype=float)
    right, left = z >= 0, z < 0
    out[right] = 1 / (1 + np.exp(-z[right]))
    out[left] = np.exp(z[left]) / (1 + np.exp(z[left]))
    return out
