import numpy as np


def class_mean(x, y, label):
    """The mean of the items of x that have this label."""
    mask = y == label
    chosen = x[mask]
    mean = np.mean(chosen)
    return mean


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(class_mean(np.array([5, 8, 2, 4]), np.array([1, 0, 1, 0]), 0))
