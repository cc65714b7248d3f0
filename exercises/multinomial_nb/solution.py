import numpy as np

# Supplied by Clasifica, ready to call:
#   normalise_logs(log_scores) turns rows of logs into probabilities.
# To use your own answer, or to run with plain python, uncomment:
from normalise_logs import normalise_logs  # supplied


class MultinomialNB:
    def __init__(self, alpha):  # given
        self.alpha = alpha

    def fit(self, X, y):
        """Learn each class's prior, and its θ for each word."""
        self.classes = np.unique(y)
        self.priors, self.theta = [], []
        vocabulary = X.shape[1]
        for label in self.classes:
            documents = X[y == label]
            self.priors.append(len(documents) / len(X))
            counts = documents.sum(axis=0)
            # Every word gets alpha more, so the total grows too.
            total = counts.sum() + self.alpha * vocabulary
            self.theta.append((counts + self.alpha) / total)
        return self

    def _log_scores(self, X):
        """The log of prior times likelihood, a column per class."""
        # The product adds up count × log θ over the words.
        log_likelihoods = X @ np.log(self.theta).T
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

    X = np.array([[2, 1, 0], [1, 0, 0], [1, 4, 2]])
    y = np.array([0, 0, 1])
    X_new = np.array([[1, 2, 1]])

    library = naive_bayes.MultinomialNB(alpha=1.0).fit(X, y)
    print("scikit-learn:", library.predict_proba(X_new))
    model = MultinomialNB(1.0)
    model.fit(X, y)
    print("yours:", model.predict_proba(X_new))
