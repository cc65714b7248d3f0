def posterior(priors, likelihoods):
    rows = []
    for row in likelihoods:
        scores = [prior * likelihood for prior, likelihood in zip(priors, row, strict=True)]
        rows.append([score / sum(scores) for score in scores])
    return rows


def bayes_classify(priors, likelihoods):
    return [row.index(max(row)) for row in posterior(priors, likelihoods)]
