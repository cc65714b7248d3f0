import numpy as np


def confusion_counts(y_true, y_pred):
    size = 2
    matrix = np.zeros((size, size))
    np.add.at(matrix, (y_true, y_pred), 1)
    tn, fp, fn, tp = matrix.ravel()
    return np.array([tn, fp, fn, tp])
