class MajorityModel:
    def fit(self, X, y):
        self.best = max(y, key=list(y).count)

    def predict(self, X):
        return [self.best for row in X]
