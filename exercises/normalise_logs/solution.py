import numpy as np


def normalise_logs(log_scores):
    """Turn each row of log scores into probabilities that sum to 1."""
    largest = np.max(log_scores, axis=1, keepdims=True)
    # Each row's best becomes 0, and exp(0) is a safe 1.
    shifted = log_scores - largest
    scores = np.exp(shifted)
    probabilities = scores / np.sum(scores, axis=1, keepdims=True)
    return probabilities


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(normalise_logs(np.array([[-1.0, -2.0]])))
    print(normalise_logs(np.array([[-921.0, -920.0]])))
