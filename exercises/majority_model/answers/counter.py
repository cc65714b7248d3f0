from collections import Counter


class MajorityModel:
    def fit(self, X, y):
        self.counts = Counter(y)
        return self

    def predict(self, X):
        return [self.counts.most_common(1)[0][0]] * len(X)
