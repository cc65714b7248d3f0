from collections.abc import Callable

import numpy as np

from engine.arrays import Counts, Floats, Labels
from engine.naive_bayes import GaussianNB
from exercises.grading.spec import Mistakes

MISTAKES = Mistakes()
Step = Callable[..., Floats]
Fitted = tuple[Floats, Floats, Floats]
Fit = Callable[[Floats, Labels], Fitted]


@MISTAKES.swap("gaussian_fit", see="naive-bayes/fit")
def sample_variance(right: Fit, X: Floats, y: Labels) -> Fitted:
    priors, means, variances = right(X, y)
    sizes = np.unique(y, return_counts=True)[1][:, None]
    return priors, means, variances * sizes / (sizes - 1)


@MISTAKES.swap("gaussian_fit", see="naive-bayes/fit")
def statistics_of_all_rows(right: Fit, X: Floats, y: Labels) -> Fitted:
    priors = right(X, y)[0]
    _, mean, variance = right(X, np.zeros(len(y)))
    return priors, mean.repeat(len(priors), axis=0), variance.repeat(len(priors), axis=0)


@MISTAKES.swap("gaussian_fit", see="naive-bayes/fit")
def variance_of_all_rows(right: Fit, X: Floats, y: Labels) -> Fitted:
    priors, means, _ = right(X, y)
    return priors, means, statistics_of_all_rows(right, X, y)[2]


@MISTAKES.swap("gaussian_fit", see="naive-bayes/fit")
def features_pooled(right: Fit, X: Floats, y: Labels) -> Fitted:
    features = X.shape[1]
    priors, means, variances = right(X.reshape(-1, 1), y.repeat(features))
    return priors, means.repeat(features, axis=1), variances.repeat(features, axis=1)


@MISTAKES.swap("gaussian_log_density", see="naive-bayes/density")
def square_root_missing(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance) + right(mean, mean, variance)


@MISTAKES.swap("gaussian_log_density", see="naive-bayes/density")
def height_dropped(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance) - right(mean, mean, variance)


def exponent_scaled(
    factor: Floats | float, right: Step, x: Floats, mean: Floats, variance: Floats
) -> Floats:
    peak = right(mean, mean, variance)
    return peak + factor * (right(x, mean, variance) - peak)


@MISTAKES.swap("gaussian_log_density", see="naive-bayes/density")
def exponent_not_bracketed(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return exponent_scaled(variance**2, right, x, mean, variance)


@MISTAKES.swap("gaussian_log_density", see="naive-bayes/density")
def exponent_sign(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return exponent_scaled(-1, right, x, mean, variance)


@MISTAKES.swap("gaussian_log_density", see="naive-bayes/density")
def exponent_not_halved(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return exponent_scaled(2, right, x, mean, variance)


@MISTAKES.swap("gaussian_log_density", see="naive-bayes/density")
def variance_as_deviation(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance**2)


@MISTAKES.swap("gaussian_log_density", see="naive-bayes/density")
def deviation_as_variance(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, np.sqrt(variance))


@MISTAKES.swap("GaussianNB.log_likelihood", see="naive-bayes/independence")
def densities_added(right: Step, model: GaussianNB, X: Floats) -> Floats:
    total = np.zeros((len(X), len(model.classes_)))
    for j in range(X.shape[1]):
        alone = type(model)()
        alone.means_, alone.variances_ = model.means_[:, [j]], model.variances_[:, [j]]
        total += np.exp(right(alone, X[:, [j]]))
    return np.log(total)


@MISTAKES.swap("GaussianNB.joint_log_likelihood", see="naive-bayes/one-point")
def prior_omitted(right: Step, model: GaussianNB, X: Floats) -> Floats:
    return model.log_likelihood(X)


@MISTAKES.swap("GaussianNB.joint_log_likelihood", see="naive-bayes/logs")
def prior_not_logged(right: Step, model: GaussianNB, X: Floats) -> Floats:
    return model.priors_ + model.log_likelihood(X)


@MISTAKES.swap("GaussianNB.joint_log_likelihood", see="naive-bayes/one-point")
def prior_per_feature(right: Step, model: GaussianNB, X: Floats) -> Floats:
    return right(model, X) + np.log(model.priors_) * float(X.shape[1] - 1)


@MISTAKES.swap("GaussianNB.joint_log_likelihood", see="naive-bayes/logs")
def densities_multiplied(right: Step, model: GaussianNB, X: Floats) -> Floats:
    return np.log(np.exp(right(model, X)))


@MISTAKES.swap("normalise_logs", see="naive-bayes/logs")
def maximum_not_subtracted(right: Step, log_scores: Floats) -> Floats:
    return right(np.log(np.exp(log_scores)))


@MISTAKES.swap("normalise_logs", see="naive-bayes/one-point")
def not_normalised(right: Step, log_scores: Floats) -> Floats:
    return np.exp(log_scores)


@MISTAKES.swap("normalise_logs", see="naive-bayes/logs")
def log_scores_returned(right: Step, log_scores: Floats) -> Floats:
    return log_scores


@MISTAKES.swap("normalise_logs", see="naive-bayes/logs")
def logs_normalised(right: Step, log_scores: Floats) -> Floats:
    totals: Floats = log_scores.sum(axis=1, keepdims=True)
    return log_scores / totals


@MISTAKES.swap("normalise_logs", see="naive-bayes/one-point")
def normalised_down_columns(right: Step, log_scores: Floats) -> Floats:
    return right(log_scores.T).T


@MISTAKES.swap("GaussianNB.predict", see="naive-bayes/one-point")
def lowest_score_wins(right: Step, model: GaussianNB, X: Floats) -> Labels:
    worst: Counts = model.joint_log_likelihood(X).argmin(axis=1)
    return model.classes_[worst]


@MISTAKES.swap("GaussianNB.predict", see="naive-bayes/three-classes")
def position_for_label(right: Step, model: GaussianNB, X: Floats) -> Labels:
    return np.searchsorted(model.classes_, right(model, X))


@MISTAKES.swap("variance_floor", see="naive-bayes/smoothing")
def no_smoothing(right: Step, X: Floats) -> float:
    return 0.0
