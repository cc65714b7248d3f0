import numpy as np


def posterior(priors, likelihoods):
    """P(k | x), with a row for each case and a column for each class."""
    scores = priors * likelihoods
    # keepdims leaves a column, so each row meets its own sum.
    evidence = np.sum(scores, axis=1, keepdims=True)
    posteriors = scores / evidence
    return posteriors


def bayes_classify(priors, likelihoods):
    """The number of the most probable class, for each case."""
    # Dividing a row by its evidence would not change the winner.
    scores = priors * likelihoods
    winners = np.argmax(scores, axis=1)
    return winners


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    priors = np.array([0.6, 0.3, 0.1])
    likelihoods = np.array([[0.1, 0.4, 0.7], [0.9, 0.6, 0.3]])
    print(posterior(priors, likelihoods))
    print(bayes_classify(priors, likelihoods))
