import math
from collections import Counter


class MultinomialNB:
    def __init__(self, alpha=1):
        self.alpha = alpha

    def fit(self, X, y):
        self.documents = Counter(y.tolist())
        self.bags = {label: [self.alpha] * len(X[0]) for label in sorted(self.documents)}
        for row, label in zip(X.tolist(), y.tolist(), strict=True):
            for word, count in enumerate(row):
                self.bags[label][word] += count
        return self

    def log_score(self, row, label):
        total = sum(self.bags[label])
        score = math.log(self.documents[label])
        for count, seen in zip(row, self.bags[label], strict=True):
            score += count * math.log(seen / total)
        return score

    def predict_proba(self, X):
        table = []
        for row in X.tolist():
            logs = [self.log_score(row, label) for label in self.bags]
            weights = [math.exp(value - max(logs)) for value in logs]
            table.append(tuple(weight / sum(weights) for weight in weights))
        return table

    def predict(self, X):
        return [max(self.bags, key=lambda label: self.log_score(row, label)) for row in X.tolist()]
