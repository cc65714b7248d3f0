import numpy as np


def average_precision(y_true, scores):
    order = np.argsort(-scores, kind="stable")
    labels = y_true[order]
    precision = np.cumsum(labels) / np.arange(1, len(labels) + 1)
    precision = precision[np.searchsorted(-scores[order], -scores[order], side="right") - 1]
    return float(precision[labels == 1].mean())
