import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import cross_val_predict


def screen(past, new, cost_fp, cost_fn):
    X, y = past[new.columns].to_numpy(), past["fraud"].to_numpy()
    model = LinearDiscriminantAnalysis()
    held_out = cross_val_predict(model, X, y, method="predict_proba")[:, 1]

    def cost(t):
        return cost_fp * np.sum(held_out[y == 0] >= t) + cost_fn * np.sum(held_out[y == 1] < t)

    threshold = min(np.linspace(0.01, 0.99, 99), key=cost)
    p = model.fit(X, y).predict_proba(new.to_numpy())[:, 1]
    return p, np.where(p >= threshold, 1, 0)
