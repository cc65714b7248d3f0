import numpy as np
from scipy.special import expit, logit


def odds(p):
    return np.exp(logit(p))


log_odds = logit


def probability_from_odds(o):
    return expit(np.log(o))


def probability_after(p, ratio):
    return expit(logit(p) + np.log(ratio))
