import numpy as np


def brier_score(y_true, p):
    return np.mean((p - y_true) ** 2)
