import numpy as np


def expected_brier(q, p):
    return np.float64((p - q) ** 2 + q * (1 - q))


def expected_log_loss(q, p):
    return -np.dot([q, 1 - q], np.log([p, 1 - p]))


def kl_divergence(q, p):
    entropy = 0 if q in (0, 1) else expected_log_loss(q, q)
    return expected_log_loss(q, p) - entropy
