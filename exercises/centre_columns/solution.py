import numpy as np


def centre_columns(X):
    """X, with each column's mean subtracted from it."""
    means = np.mean(X, axis=0)
    centred = X - means
    return centred


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(centre_columns(np.array([[1, 2], [3, 8]])))
