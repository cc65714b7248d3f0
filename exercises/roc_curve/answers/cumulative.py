import numpy as np


def roc_curve(y_true, scores):
    order = np.argsort(-scores, kind="stable")
    ranked = y_true[order]
    is_last = np.append(np.diff(scores[order]) != 0, True)
    tp, fp = np.cumsum(ranked), np.cumsum(1 - ranked)
    return np.append(0, fp[is_last] / fp[-1]), np.append(0, tp[is_last] / tp[-1])
