import numpy as np

# Supplied by Clasifica, ready to call:
#   sigmoid(z) gives the probability for each score.
#   log_loss(y_true, p) gives the mean log loss.
# To use your own answer, or to run with plain python, uncomment:
from sigmoid import sigmoid  # supplied
from log_loss import log_loss  # supplied


def logistic_gradient(X, y, beta, l2):
    """The slope along each entry of beta, the intercept first."""
    intercept, coefficients = beta[0], np.array(beta[1:])
    scores = intercept + X @ coefficients
    probabilities = sigmoid(scores)
    errors = probabilities - y
    intercept_slope = np.mean(errors)
    # X.T @ errors adds up error × feature, for every feature.
    slopes = (X.T @ errors + l2 * coefficients) / len(y)
    return np.append(intercept_slope, slopes)


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    X = np.array([[1.0], [2.0], [4.0]])
    y = np.array([0, 1, 1])
    beta = np.array([-1.0, 0.5])

    def loss(beta):
        p = sigmoid(beta[0] + X @ beta[1:])
        return log_loss(y, p)

    # To test a gradient, nudge each entry and see how the loss moves.
    nudges = 1e-6 * np.eye(len(beta))
    slopes = [(loss(beta + h) - loss(beta)) / 1e-6 for h in nudges]
    print("measured:", np.round(slopes, 4))
    print("yours:", logistic_gradient(X, y, beta, 0))
