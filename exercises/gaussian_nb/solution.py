import numpy as np


class GaussianNB:
    def fit(self, X, y):
        """Learn each class's prior, means and variances."""
        self.classes = np.unique(y)
        self.priors, self.means, self.variances = [], [], []
        # A fixed amount would drown data with very small values.
        sliver = 1e-9 * (X.var(axis=0).max() or 1)
        for label in self.classes:
            rows = X[y == label]
            self.priors.append(len(rows) / len(X))
            self.means.append(rows.mean(axis=0))
            # The tiny amount keeps a constant feature above 0.
            self.variances.append(rows.var(axis=0) + sliver)
        return self

    def _log_scores(self, X):
        """The log of prior times likelihood, a column per class."""
        log_scores = []
        for k in range(len(self.classes)):
            mean, variance = self.means[k], self.variances[k]
            exponents = -((X - mean) ** 2) / (2 * variance)
            log_heights = -0.5 * np.log(2 * np.pi * variance)
            log_densities = log_heights + exponents
            # Independent features multiply, so their logs add.
            log_likelihoods = log_densities.sum(axis=1)
            log_scores.append(np.log(self.priors[k]) + log_likelihoods)
        return np.column_stack(log_scores)

    def predict_proba(self, X):
        """One row per example, one column per class, in label order."""
        log_scores = self._log_scores(X)
        # Shift each row, so that exp does not round it all to 0.
        scores = np.exp(log_scores - log_scores.max(axis=1, keepdims=True))
        probabilities = scores / scores.sum(axis=1, keepdims=True)
        return probabilities

    def predict(self, X):
        """The most probable label for each example."""
        winners = self._log_scores(X).argmax(axis=1)
        return self.classes[winners]


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    from sklearn import naive_bayes

    X = np.array([[1.0], [2.0], [4.0], [7.0], [9.0]])
    y = np.array([0, 0, 0, 1, 1])
    X_new = np.array([[5.5]])

    library = naive_bayes.GaussianNB().fit(X, y)
    print("scikit-learn:", library.predict_proba(X_new))
    model = GaussianNB()
    model.fit(X, y)
    print("yours:", model.predict_proba(X_new))
