import numpy as np


def log_product(numbers):
    return np.sum(np.log(numbers))
