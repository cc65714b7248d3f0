import numpy as np

# Supplied by Clasifica, ready to call:
#   precision_recall(y_true, y_pred) gives (precision, recall).
# To use your own answer, or to run with plain python, uncomment:
from precision_recall import precision_recall  # supplied


def f_beta(y_true, y_pred, beta):
    """The F-beta score, or 0 if there are no true positives."""
    precision, recall = precision_recall(y_true, y_pred)
    numerator = (1 + beta**2) * precision * recall
    denominator = beta**2 * precision + recall
    # With no true positives, both metrics are 0.
    if denominator == 0:
        return 0.0
    score = numerator / denominator
    return score


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([1, 0, 1, 0, 0, 1, 1, 0, 1, 0])
    y_pred = np.array([1, 0, 0, 0, 1, 1, 0, 0, 1, 0])
    for beta in (0.5, 1, 2):
        print(beta, f_beta(y_true, y_pred, beta))
