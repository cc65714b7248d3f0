import numpy as np


def odds(p):
    return 1 / (1 - p) - 1


def log_odds(p):
    return np.log(p) - np.log1p(-p)


def probability_from_odds(odds):
    return 1 - 1 / (odds + 1)


def probability_after(p, ratio):
    yes, no = p * ratio, 1 - p
    return yes / (yes + no)
