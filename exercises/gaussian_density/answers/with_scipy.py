from scipy.stats import norm


def gaussian_density(x, mean, variance):
    return norm.pdf(x, loc=mean, scale=variance**0.5)
