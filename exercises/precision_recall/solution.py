import numpy as np

# Supplied by Clasifica, ready to call:
#   confusion_counts(y_true, y_pred) gives (tn, fp, fn, tp).
# To use your own answer, or to run with plain python, uncomment:
from confusion_counts import confusion_counts  # supplied


def precision_recall(y_true, y_pred):
    """The pair (precision, recall). An empty denominator gives 0."""
    tn, fp, fn, tp = confusion_counts(y_true, y_pred)
    flagged = tp + fp
    positives = tp + fn
    # Either denominator can be empty while the other is not.
    precision = tp / flagged if flagged > 0 else 0.0
    recall = tp / positives if positives > 0 else 0.0
    return precision, recall


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([1, 0, 1, 0, 0, 1, 1, 0, 1, 0])
    y_pred = np.array([1, 0, 0, 0, 1, 1, 0, 0, 1, 0])
    print(precision_recall(y_true, y_pred))
