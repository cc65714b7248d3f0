import numpy as np


def gaussian_density(x, mu, var):
    sigma = var**0.5
    z = (np.asarray(x) - mu) / sigma
    return np.e ** (-z * z / 2) / (sigma * np.sqrt(2 * np.pi))
