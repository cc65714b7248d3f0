import numpy as np


def roc_curve(y_true, scores):
    """(fpr, tpr) at every threshold, from (0, 0) to (1, 1)."""
    negatives = scores[y_true == 0]
    positives = scores[y_true == 1]
    thresholds = np.unique(scores)[::-1]
    # The curve starts where nobody is flagged.
    fpr, tpr = [0.0], [0.0]
    for threshold in thresholds:
        fpr.append(np.sum(negatives >= threshold) / len(negatives))
        tpr.append(np.sum(positives >= threshold) / len(positives))
    return np.array(fpr), np.array(tpr)


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([1, 0, 1, 0])
    scores = np.array([0.6, 0.2, 0.9, 0.6])
    fpr, tpr = roc_curve(y_true, scores)
    for x, y in zip(fpr, tpr):
        print("FPR", round(x, 2), "TPR", round(y, 2))
