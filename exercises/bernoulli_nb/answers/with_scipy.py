import numpy as np
from scipy.special import logsumexp
from scipy.stats import bernoulli


class BernoulliNB:
    def __init__(self, alpha):
        self.alpha = alpha

    def fit(self, X, y):
        self.classes_, self.sizes = np.unique(y, return_counts=True)
        yes = np.array([(X[y == k] == 1).sum(0) for k in self.classes_]) + self.alpha
        no = np.array([(X[y == k] == 0).sum(0) for k in self.classes_]) + self.alpha
        self.coins = yes / (yes + no)
        return self

    def predict_proba(self, X):
        logs = bernoulli.logpmf(X[:, None, :], self.coins).sum(axis=2) + np.log(self.sizes)
        return np.exp(logs - logsumexp(logs, axis=1, keepdims=True))

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
