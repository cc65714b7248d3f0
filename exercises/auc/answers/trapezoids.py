import numpy as np


def roc_auc(y_true, scores):
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    fpr = np.array([np.mean(scores[y_true == 0] >= t) for t in thresholds])
    tpr = np.array([np.mean(scores[y_true == 1] >= t) for t in thresholds])
    return np.sum(np.diff(fpr) * (tpr[1:] + tpr[:-1]) / 2)
