from statistics import NormalDist

import numpy as np

Z = NormalDist().inv_cdf(0.975) * np.array([-1, 1])


def odds_ratio_interval(beta, standard_error, delta):
    return np.sort(np.exp(delta * (beta + Z * standard_error)))


def table_interval(*cells):
    beta = np.log(cells) @ [1, -1, -1, 1]
    return np.exp(beta + Z * np.sqrt(np.sum(1 / np.array(cells))))
