import numpy as np


def gaussian_fit(X, y):
    """(priors, means, variances), with the classes in label order."""
    priors, means, variances = [], [], []
    for label in np.unique(y):
        rows = X[y == label]
        priors.append(len(rows) / len(X))
        # axis=0 goes down the rows: one number for each feature.
        means.append(rows.mean(axis=0))
        variances.append(rows.var(axis=0))
    return np.array(priors), np.array(means), np.array(variances)


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    X = np.array([[1.0, 0], [2, 6], [6, 9], [7, 1], [11, 7]])
    y = np.array([0, 0, 0, 1, 1])
    priors, means, variances = gaussian_fit(X, y)
    print(priors, means, variances, sep="\n")
