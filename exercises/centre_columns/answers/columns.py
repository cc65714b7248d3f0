import numpy as np


def centre_columns(X):
    return np.column_stack([X[:, j] - X[:, j].mean() for j in range(X.shape[1])])
