import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def logistic_gradient(X, y, beta, l2):
    errors = sigmoid(beta[0] + X @ beta[1:]) - y
    return np.append(errors.sum(), X.T @ errors + l2 * beta[1:]) / len(y)


def logistic_fit(X, y, start, rate, steps, l2):
    beta = start.copy()
    for _ in range(steps):
        beta -= rate * logistic_gradient(X, y, beta, l2)
    return beta


def logistic_predict(X, beta):
    z = beta[0] + X @ beta[1:]
    return (sigmoid(z) >= 0.5).astype(int)
