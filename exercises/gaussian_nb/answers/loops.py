import math
from dataclasses import dataclass
from statistics import fmean


@dataclass
class Bell:
    mean: float
    variance: float

    def log_height(self, x):
        return -math.log(2 * math.pi * self.variance) / 2 - (x - self.mean) ** 2 / self.variance / 2


def bell(column):
    mean = fmean(column)
    return Bell(mean, fmean((x - mean) ** 2 for x in column) + 1e-12)


class GaussianNB:
    def fit(self, X, y):
        rows = {}
        for row, label in zip(X.tolist(), y.tolist(), strict=True):
            rows.setdefault(label, []).append(row)
        self.bells = {k: [bell(c) for c in zip(*rows[k], strict=True)] for k in sorted(rows)}
        self.share = {k: len(rows[k]) / len(y) for k in rows}
        return self

    def predict_proba(self, X):
        table = []
        for row in X:
            logs = [
                math.log(self.share[k]) + sum(map(Bell.log_height, bells, row))
                for k, bells in self.bells.items()
            ]
            weights = [math.exp(value - max(logs)) for value in logs]
            table.append(tuple(weight / sum(weights) for weight in weights))
        return table

    def predict(self, X):
        return [[list(self.bells)[row.index(max(row))]] for row in self.predict_proba(X)]
