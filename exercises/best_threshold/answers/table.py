import numpy as np


def best_threshold(y_true, scores, cost_fp, cost_fn):
    thresholds = np.append(np.unique(scores), np.inf)
    flagged = scores >= thresholds[:, None]
    costs = cost_fp * (flagged @ (1 - y_true)) + cost_fn * (~flagged @ y_true)
    return thresholds[np.argmin(costs)]
