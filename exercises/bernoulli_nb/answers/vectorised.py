import numpy as np


class BernoulliNB:
    def __init__(self, alpha):
        self.alpha = alpha

    def fit(self, X, y):
        self.labels, sizes = np.unique(y, return_counts=True)
        counts = np.array([X[y == label].sum(axis=0) for label in self.labels])
        self.prior = sizes / len(y)
        self.theta = (counts + self.alpha) / (sizes[:, None] + 2 * self.alpha)

    def scores(self, X):
        likelihood = X @ np.log(self.theta).T + (1 - X) @ np.log(1 - self.theta).T
        return np.log(self.prior) + likelihood

    def predict_proba(self, X):
        scores = self.scores(X)
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        return weights / weights.sum(axis=1, keepdims=True)

    def predict(self, X):
        return self.labels[self.scores(X).argmax(axis=1)]
