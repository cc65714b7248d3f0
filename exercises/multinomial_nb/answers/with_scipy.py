import numpy as np
from scipy.special import gammaln, softmax, xlogy


class MultinomialNB:
    def __init__(self, alpha):
        self.alpha = alpha

    def fit(self, X, y):
        self.classes_, self.sizes = np.unique(y, return_counts=True)
        smoothed = [X[y == k].sum(0) + self.alpha for k in self.classes_]
        self.bags = [bag / bag.sum() for bag in smoothed]
        return self

    def predict_proba(self, X):
        orders = gammaln(X.sum(1) + 1) - gammaln(X + 1).sum(1)  # It cancels, but it is no mistake.
        logs = np.column_stack([orders + xlogy(X, bag).sum(axis=1) for bag in self.bags])
        return softmax(logs + np.log(self.sizes), axis=1)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
