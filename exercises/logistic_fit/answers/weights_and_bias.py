from scipy.special import expit


def logistic_fit(X, y, start, rate, steps, l2=0.0):
    b, w = start[0], start[1:]
    for _ in range(steps):
        errors = expit(X @ w + b) - y
        w = w - rate * (errors @ X + l2 * w) / len(y)
        b = b - rate * errors.mean()
    return (b, *w)


def logistic_predict(X, beta):
    return X @ beta[1:] >= -beta[0]
