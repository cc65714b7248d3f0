import numpy as np


def sigmoid(z):
    """The probability for each score in the array z."""
    # Far below 0 this overflows to infinity, and 1 over that is 0.
    exponentials = np.exp(-z)
    probabilities = 1 / (1 + exponentials)
    return probabilities


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(sigmoid(np.array([-2.0, 0.0, 2.0])))
    print(sigmoid(np.array([-1000.0, 1000.0])))
