def posterior(priors, likelihoods):
    scores = priors * likelihoods
    return scores / scores.sum(axis=1, keepdims=True)


def bayes_classify(priors, likelihoods):
    return (priors * likelihoods).argmax(axis=1)
