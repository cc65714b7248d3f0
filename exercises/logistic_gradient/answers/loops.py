import math


def logistic_gradient(X, y, beta, l2):
    totals = [0.0] * len(beta)
    for row, label in zip(X, y, strict=True):
        inputs = [1, *row]
        z = sum(b * x for b, x in zip(beta, inputs, strict=True))
        error = 1 / (1 + math.exp(-z)) - label
        for j, x in enumerate(inputs):
            totals[j] += error * x
    for j in range(1, len(beta)):
        totals[j] += l2 * beta[j]
    return [total / len(y) for total in totals]
