import numpy as np


def average_precision(y_true, scores):
    """The mean of the precision at each positive's score."""
    precisions = []
    for threshold in scores[y_true == 1]:
        # With >=, a tie is flagged whole, whatever the order of the rows.
        flagged = scores >= threshold
        precisions.append(np.mean(y_true[flagged]))
    area = np.mean(precisions)
    return area


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([1, 0, 1, 0])
    scores = np.array([0.6, 0.2, 0.9, 0.8])
    print(average_precision(y_true, scores))
