import numpy as np


def normalise_logs(log_scores):
    shifted = log_scores - log_scores.max(axis=1, keepdims=True)
    scores = np.exp(shifted)
    return scores / scores.sum(axis=1, keepdims=True)
