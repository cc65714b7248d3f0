import numpy as np


def confusion_counts(y_true, y_pred):
    """The four counts, as (tn, fp, fn, tp)."""
    positive = np.array(y_true) == 1
    flagged = np.array(y_pred) == 1
    # On arrays of True and False, ~ is "not" and & is "and".
    tn = int(np.sum(~positive & ~flagged))
    fp = int(np.sum(~positive & flagged))
    fn = int(np.sum(positive & ~flagged))
    tp = int(np.sum(positive & flagged))
    return tn, fp, fn, tp


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([1, 0, 1, 0, 0, 1, 1, 0, 1, 0])
    y_pred = np.array([1, 0, 0, 0, 1, 1, 0, 0, 1, 0])
    print(confusion_counts(y_true, y_pred))
