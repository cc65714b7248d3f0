import numpy as np
from scipy.special import expit


def logistic_gradient(X, y, beta, l2=0.0):
    design = np.c_[np.ones(len(X)), X]
    errors = expit(design @ beta) - y
    charged = beta.copy()
    charged[0] = 0
    return ((design.T @ errors + l2 * charged) / len(y)).reshape(-1, 1)
