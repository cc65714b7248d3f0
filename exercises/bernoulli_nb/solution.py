import numpy as np

# Supplied by Clasifica, ready to call:
#   normalise_logs(log_scores) turns rows of logs into probabilities.
# To use your own answer, or to run with plain python, uncomment:
from normalise_logs import normalise_logs  # supplied


class BernoulliNB:
    def __init__(self, alpha):  # given
        self.alpha = alpha

    def fit(self, X, y):
        """Learn each class's prior, and its θ for each word."""
        self.classes = np.unique(y)
        self.priors, theta = [], []
        for label in self.classes:
            documents = X[y == label]
            self.priors.append(len(documents) / len(X))
            counts = documents.sum(axis=0)
            # Two outcomes, present and absent, each get alpha more.
            total = len(documents) + 2 * self.alpha
            theta.append((counts + self.alpha) / total)
        self.theta = np.array(theta)
        return self

    def _log_scores(self, X):
        """The log of prior times likelihood, a column per class."""
        present = X @ np.log(self.theta).T
        # A word that is missing is evidence too.
        absent = (1 - X) @ np.log(1 - self.theta).T
        log_likelihoods = present + absent
        log_scores = np.log(self.priors) + log_likelihoods
        return log_scores

    def predict_proba(self, X):
        """One row per document, one column per class, in label order."""
        probabilities = normalise_logs(self._log_scores(X))
        return probabilities

    def predict(self, X):
        """The most probable label for each document."""
        winners = self._log_scores(X).argmax(axis=1)
        return self.classes[winners]


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    from sklearn import naive_bayes

    X = np.array([[1, 0, 0], [1, 1, 0], [0, 1, 1]])
    y = np.array([0, 0, 1])
    X_new = np.array([[0, 1, 0]])

    library = naive_bayes.BernoulliNB(alpha=1.0).fit(X, y)
    print("scikit-learn:", library.predict_proba(X_new))
    model = BernoulliNB(1.0)
    model.fit(X, y)
    print("yours:", model.predict_proba(X_new))
