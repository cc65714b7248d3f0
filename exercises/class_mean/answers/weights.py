import numpy as np


def class_mean(x, y, label):
    return np.average(x, weights=y == label)
