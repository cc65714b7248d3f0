import numpy as np


class MajorityModel:
    def fit(self, X, y):
        """Remember the commonest label."""
        labels = np.unique(y)
        counts = [np.sum(y == label) for label in labels]
        self.label = labels[np.argmax(counts)]
        return self

    def predict(self, X):
        """That label, once for each row of X."""
        return [self.label] * len(X)


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    model = MajorityModel()
    model.fit(np.array([[5], [1], [8]]), np.array([7, 3, 7]))
    print(model.predict(np.array([[4], [9]])))
