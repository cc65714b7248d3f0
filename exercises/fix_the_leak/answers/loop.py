import numpy as np
from sklearn.naive_bayes import GaussianNB


def assess(visits, new):
    markers = [name for name in visits if name.startswith("m")]
    X, y = visits[markers].to_numpy(), visits["ill"].to_numpy()
    held_out = np.zeros(len(y))
    for fold in range(4):
        test = visits["patient"].to_numpy() % 4 == fold
        held_out[test] = GaussianNB().fit(X[~test], y[~test]).predict_proba(X[test])[:, 1]
    return list(held_out), GaussianNB().fit(X, y).predict_proba(new[markers].to_numpy())[:, 1]
