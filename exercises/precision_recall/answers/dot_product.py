import numpy as np


def precision_recall(y_true, y_pred):
    return np.nan_to_num(y_true @ y_pred / np.array([y_pred.sum(), y_true.sum()]))
