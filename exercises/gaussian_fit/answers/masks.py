import numpy as np


def gaussian_fit(X, y):
    labels = np.unique(y)
    priors = np.zeros(len(labels))
    means, variances = np.zeros((2, len(labels), X.shape[1]))
    for k, label in enumerate(labels):
        rows = X[y == label]
        priors[k] = len(rows) / len(X)
        means[k] = rows.mean(axis=0)
        variances[k] = rows.var(axis=0)
    return priors, means, variances
