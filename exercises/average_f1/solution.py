import numpy as np

# Supplied by Clasifica, ready to call:
#   confusion_matrix(y_true, y_pred) gives counts, a row per true class.
# To use your own answer, or to run with plain python, uncomment:
from confusion_matrix import confusion_matrix  # supplied


def average_f1(y_true, y_pred, average):
    """The mean of the classes' F1 scores: macro or weighted."""
    matrix = confusion_matrix(y_true, y_pred)
    tp = np.diag(matrix)
    supports = matrix.sum(axis=1)
    fn = supports - tp
    fp = matrix.sum(axis=0) - tp
    # Every class appears somewhere, so this never divides by 0.
    f1 = 2 * tp / (2 * tp + fp + fn)
    if average == "macro":
        mean = np.mean(f1)
    else:
        mean = np.sum(f1 * supports) / np.sum(supports)
    return mean


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([0, 0, 0, 0, 1, 2])
    y_pred = np.array([0, 0, 0, 1, 1, 1])
    print(confusion_matrix(y_true, y_pred))
    print(average_f1(y_true, y_pred, "macro"))
    print(average_f1(y_true, y_pred, "weighted"))
