from scipy.special import expit


def sigmoid(scores):
    return tuple(expit(scores))
