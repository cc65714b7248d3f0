import numpy as np


def brier_score(y_true, p):
    """The mean squared gap between p and the label."""
    gaps = p - y_true
    squares = gaps**2
    score = np.mean(squares)
    return score


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([1, 0, 0])
    p = np.array([0.9, 0.2, 0.6])
    print(brier_score(y_true, p))
