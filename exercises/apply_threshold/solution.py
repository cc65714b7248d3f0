import numpy as np


def apply_threshold(scores, threshold):
    """1 for each score that reaches the threshold, and 0 for the rest."""
    # A comparison makes a new array, so the scores are unchanged.
    decisions = np.array(scores) >= threshold
    return decisions.astype(int)


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    scores = np.array([.15, .32, .48, .55, .62, .71, .78, .85, .91, .95])
    for threshold in (0.3, 0.5, 0.7):
        print(threshold, apply_threshold(scores, threshold))
