import numpy as np


def roc_curve(y_true, scores):
    positives, negatives = np.sum(y_true == 1), np.sum(y_true == 0)
    fpr, tpr = [0.0], [0.0]
    for threshold in sorted(set(scores), reverse=True):
        flagged = scores >= threshold
        fpr.append(np.sum(flagged & (y_true == 0)) / negatives)
        tpr.append(np.sum(flagged & (y_true == 1)) / positives)
    return fpr, tpr
