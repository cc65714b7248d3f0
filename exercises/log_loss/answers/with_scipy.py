from scipy.stats import bernoulli


def log_loss(y_true, p, eps=1e-15):
    return -bernoulli.logpmf(y_true, p.clip(eps, 1 - eps)).mean()
