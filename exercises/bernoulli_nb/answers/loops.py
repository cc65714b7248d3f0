import math


class BernoulliNB:
    def __init__(self, alpha=1):
        self.alpha = alpha

    def fit(self, X, y):
        self.coins, self.share = {}, {}
        for label in sorted(set(y.tolist())):
            rows = [row for row, k in zip(X.tolist(), y.tolist(), strict=True) if k == label]
            self.share[label] = len(rows) / len(y)
            self.coins[label] = [
                (sum(column) + self.alpha) / (len(rows) + 2 * self.alpha)
                for column in zip(*rows, strict=True)
            ]
        return self

    def log_score(self, row, label):
        score = math.log(self.share[label])
        for present, p in zip(row, self.coins[label], strict=True):
            score += math.log(p if present else 1 - p)
        return score

    def predict_proba(self, X):
        table = []
        for row in X.tolist():
            logs = [self.log_score(row, label) for label in self.coins]
            weights = [math.exp(value - max(logs)) for value in logs]
            table.append(tuple(weight / sum(weights) for weight in weights))
        return table

    def predict(self, X):
        return [[list(self.coins)[row.index(max(row))]] for row in self.predict_proba(X)]
