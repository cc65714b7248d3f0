import numpy as np


class GaussianNB:
    def fit(self, X, y):
        self.labels = np.unique(y)
        groups = [X[y == label] for label in self.labels]
        self.prior = np.array([len(rows) / len(X) for rows in groups])
        self.mean = np.array([rows.mean(axis=0) for rows in groups])
        self.var = np.array([rows.var(axis=0) for rows in groups]) + 1e-9

    def scores(self, X):
        distance = X[:, None, :] - self.mean
        height = -0.5 * np.log(2 * np.pi * self.var)
        exponent = -(distance**2) / (2 * self.var)
        logs = height + exponent
        likelihood = logs.sum(axis=2)
        return np.log(self.prior) + likelihood

    def predict_proba(self, X):
        scores = self.scores(X)
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        return weights / weights.sum(axis=1, keepdims=True)

    def predict(self, X):
        return self.labels[self.scores(X).argmax(axis=1)]
