import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def logistic_gradient(X, y, beta, l2):
    n = len(X)
    p = sigmoid(beta[0] + X @ beta[1:])
    errors = p - y
    first = errors.sum() / n
    rest = X.T @ errors / n + l2 * beta[1:] / n
    return np.append(first, rest)
