import numpy as np


def average_f1(y_true, y_pred, average):
    classes = np.union1d(y_true, y_pred)
    matrix = np.array([[np.sum((y_true == i) & (y_pred == j)) for j in classes] for i in classes])
    tp = np.diag(matrix)
    fp, fn = matrix.sum(axis=0) - tp, matrix.sum(axis=1) - tp
    f1 = 2 * tp / (2 * tp + fp + fn)
    if average == "macro":
        return f1.mean()
    return np.sum(f1 * (tp + fn)) / len(y_true)
