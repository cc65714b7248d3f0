import numpy as np


def gaussian_fit(X, y):
    member = (np.unique(y)[:, None] == y).astype(float)
    sizes = member.sum(axis=1, keepdims=True)
    means = member @ X / sizes
    return sizes / len(y), means, member @ (X - member.T @ means) ** 2 / sizes
