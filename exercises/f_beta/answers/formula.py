import numpy as np


def precision_recall(y_true, y_pred):
    tp = int(np.sum((y_true == 1) & (y_pred == 1)))
    if tp == 0:
        return 0.0, 0.0
    return tp / int(np.sum(y_pred)), tp / int(np.sum(y_true))


def f_beta(y_true, y_pred, beta):
    p, r = precision_recall(y_true, y_pred)
    if p + r == 0:
        return 0
    return (1 + beta**2) * p * r / (beta**2 * p + r)
