import numpy as np


def k_fold(n, k):
    fold_of = np.sort(np.arange(n) % k)
    for fold in range(k):
        yield np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)
