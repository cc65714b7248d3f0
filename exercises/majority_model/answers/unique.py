import numpy as np


class MajorityModel:
    def fit(self, X, y):
        labels, counts = np.unique(y, return_counts=True)
        self.best = labels[counts.argmax()]

    def predict(self, X):
        return np.full(len(X), self.best)
