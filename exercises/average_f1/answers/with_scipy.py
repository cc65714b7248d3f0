import numpy as np
from scipy.stats import hmean


def average_f1(y_true, y_pred, average):
    classes = np.unique([*y_true, *y_pred])
    is_true, is_named = y_true[:, None] == classes, y_pred[:, None] == classes
    hits, support = (is_true & is_named).sum(axis=0), is_true.sum(axis=0)
    precision = hits / np.maximum(is_named.sum(axis=0), 1)
    recall = hits / np.maximum(support, 1)
    weights = {"macro": None, "weighted": support}[average]
    return float(np.average(hmean([precision, recall]), weights=weights))
