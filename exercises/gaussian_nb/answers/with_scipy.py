import numpy as np
from scipy.special import softmax
from scipy.stats import norm
from sklearn import naive_bayes


class GaussianNB:
    def fit(self, X, y, smoothing=1e-8):
        self.classes_, counts = np.unique(y, return_counts=True)
        self.log_counts = np.log(counts)
        floor = smoothing * X.var(axis=0).max()
        self.bells = [(X[y == k].mean(0), np.sqrt(X[y == k].var(0) + floor)) for k in self.classes_]
        X[:] = 0  # Spoiling an argument must not spoil later cases.
        return self

    def predict_proba(self, X):
        logs = np.column_stack([norm.logpdf(X, *bell).sum(axis=1) for bell in self.bells])
        return softmax(logs + self.log_counts, axis=1)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


print(naive_bayes.GaussianNB().fit([[0], [1], [4], [6]], [0, 0, 1, 1]).predict([[2]]))
