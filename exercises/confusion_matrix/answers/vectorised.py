import numpy as np


def confusion_matrix(y_true, y_pred):
    classes, codes = np.unique(np.append(y_true, y_pred), return_inverse=True)
    rows, columns = np.split(codes, 2)
    matrix = np.zeros((len(classes), len(classes)))
    np.add.at(matrix, (rows, columns), 1)
    return matrix
