import numpy as np
from scipy.special import logsumexp


def normalise_logs(log_scores):
    log_posteriors = log_scores - logsumexp(log_scores, axis=1)[:, None]
    return np.exp(log_posteriors)
