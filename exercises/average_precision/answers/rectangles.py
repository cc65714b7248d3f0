import numpy as np


def average_precision(y_true, scores):
    area, last_recall = 0, 0
    for threshold in np.unique(scores)[::-1]:
        tp = np.sum((scores >= threshold) & (y_true == 1))
        precision = tp / np.sum(scores >= threshold)
        recall = tp / y_true.sum()
        area += (recall - last_recall) * precision
        last_recall = recall
    return area
