import numpy as np

# Supplied by Clasifica, ready to call:
#   roc_curve(y_true, scores) gives (fpr, tpr), from (0, 0) to (1, 1).
# To use your own answer, or to run with plain python, uncomment:
from roc_curve import roc_curve  # supplied


def roc_auc(y_true, scores):
    """The area under the ROC curve. A tied pair counts one half."""
    fpr, tpr = roc_curve(y_true, scores)
    widths = fpr[1:] - fpr[:-1]
    # A tie gives its strip a sloping top: average the two sides.
    heights = (tpr[1:] + tpr[:-1]) / 2
    area = np.sum(widths * heights)
    return area


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([1, 0, 1, 0])
    scores = np.array([0.6, 0.2, 0.9, 0.6])
    print(roc_curve(y_true, scores))
    print(roc_auc(y_true, scores))
