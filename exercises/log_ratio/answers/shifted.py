import numpy as np


def ratio_from_logs(log_a, log_b):
    top = max(log_a, log_b)
    return np.exp(log_a - top) / np.exp(log_b - top)
