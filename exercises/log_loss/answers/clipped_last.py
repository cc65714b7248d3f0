import numpy as np


def log_loss(y_true, p):
    given = np.where(y_true, p, 1 - p)
    return float(np.log(1 / np.maximum(given, 1e-15)).mean())
