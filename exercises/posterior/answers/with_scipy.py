import numpy as np
from scipy.special import softmax


def posterior(priors, likelihoods):
    return softmax(np.log(priors) + np.log(likelihoods), axis=1)


def bayes_classify(priors, likelihoods):
    return tuple(np.argmax(row) for row in posterior(priors, likelihoods))
