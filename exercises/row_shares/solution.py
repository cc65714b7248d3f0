import numpy as np


def row_shares(S):
    """S, with each row divided by its own sum."""
    sums = np.sum(S, axis=1, keepdims=True)
    shares = S / sums
    return shares


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(row_shares(np.array([[1, 3], [2, 8]])))
