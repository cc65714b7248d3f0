import math


def score(row, beta):
    return beta[0] + sum(b * x for b, x in zip(beta[1:], row, strict=True))


def logistic_fit(X, y, start, rate, steps, l2):
    beta = list(start)
    for _ in range(steps):
        totals = [0.0] + [l2 * b for b in beta[1:]]
        for row, label in zip(X, y, strict=True):
            error = 1 / (1 + math.exp(-score(row, beta))) - label
            for j, x in enumerate([1, *row]):
                totals[j] += error * x
        beta = [b - rate * total / len(y) for b, total in zip(beta, totals, strict=True)]
    return beta


def logistic_predict(X, beta):
    return [1 if score(row, beta) >= 0 else 0 for row in X]
