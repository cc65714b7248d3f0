import numpy as np

# Supplied by Clasifica, ready to call:
#   sigmoid(z) gives the probability for each score.
#   logistic_gradient(X, y, beta, l2) gives a slope per entry of beta.
# To use your own answer, or to run with plain python, uncomment:
from sigmoid import sigmoid  # supplied
from logistic_gradient import logistic_gradient  # supplied


def logistic_fit(X, y, start, rate, steps, l2):
    """Beta after so many steps of gradient descent from start."""
    beta = start.copy()
    for _ in range(steps):
        gradient = logistic_gradient(X, y, beta, l2)
        # The gradient points uphill, so go the other way.
        beta = beta - rate * gradient
    return beta


def logistic_predict(X, beta):
    """The label, 0 or 1, for each row."""
    scores = beta[0] + X @ beta[1:]
    # The probability reaches 0.5 just when the score reaches 0.
    labels = (scores >= 0).astype(int)
    return labels


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    from sklearn.linear_model import LogisticRegression

    X = np.arange(1.0, 9.0).reshape(-1, 1)
    y = np.array([0, 0, 0, 1, 0, 1, 1, 1])

    # Its default is l2 = 1. With l2 = 0 the fits would not agree.
    library = LogisticRegression().fit(X, y)
    print("scikit-learn:", np.append(library.intercept_, library.coef_))
    beta = logistic_fit(X, y, np.zeros(2), 0.25, 5000, 1.0)
    print("yours:", beta, logistic_predict(X, beta))
