import copy
from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import LOG_OF_ZERO, Mistakes
from engine.arrays import Counts, Floats, Labels
from engine.naive_bayes import GaussianNB
from exercises.gaussian_density.mistakes import BELL, Step
from exercises.gaussian_fit.mistakes import FIT, ZERO, class_sizes

MISTAKES = Mistakes([*FIT, *BELL])
Train = Callable[[GaussianNB, Floats, Labels], GaussianNB]

ROWS_AGAINST_CLASSES = r"broadcast together with shapes \((\d+),\d+\) \(\1,\)"


@MISTAKES.swap("gaussian_log_density", see="naive-bayes/logs", raises=LOG_OF_ZERO)
def log_after_density(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return np.log(np.exp(right(x, mean, variance)))


@MISTAKES.swap("gaussian_log_density", see="naive-bayes/logs")
def density_floored(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return np.log(np.exp(right(x, mean, variance)) + 1e-300)


@MISTAKES.swap("gaussian_log_density", see="naive-bayes/logs")
def density_not_logged(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return np.exp(right(x, mean, variance))


@MISTAKES.swap("GaussianNB.fit", see="naive-bayes/independence")
def full_covariance(right: Train, model: GaussianNB, X: Floats, y: Labels) -> GaussianNB:
    """Built from the model's own steps, so that any other mistake in them still applies."""
    features = X.shape[1]
    if features >= class_sizes(y).min():
        raise np.linalg.LinAlgError("singular covariance matrix")
    # var(a + b) = var(a) + var(b) + 2 cov(a, b)
    sums = (X[:, :, None] + X[:, None, :]).reshape(len(X), -1)
    of_sums = right(type(model)(), sums, y).variances_.reshape(-1, features, features)
    own = of_sums.diagonal(axis1=1, axis2=2) / 4
    # Along the axes of its covariance matrix, a class's features are independent.
    turned = copy.copy(right(model, X, y))
    turned.variances_, axes = np.linalg.eigh((of_sums - own[:, :, None] - own[:, None, :]) / 2)

    def log_likelihood(points: Floats) -> Floats:
        return np.column_stack(
            [
                turned.log_likelihood(mean + (points - mean) @ axes[k])[:, k]
                for k, mean in enumerate(turned.means_)
            ]
        )

    vars(model)["log_likelihood"] = log_likelihood
    return model


@MISTAKES.swap("GaussianNB.fit", see="naive-bayes/fit")
def first_fit_kept(right: Train, model: GaussianNB, X: Floats, y: Labels) -> GaussianNB:
    return model if vars(model) else right(model, X, y)


@MISTAKES.swap("GaussianNB.fit", see="naive-bayes/fit")
def parameters_piled_up(right: Train, model: GaussianNB, X: Floats, y: Labels) -> GaussianNB:
    earlier = dict(vars(model))
    right(model, X, y)
    for name in earlier.keys() & {"priors_", "means_", "variances_"}:
        setattr(model, name, np.concatenate([earlier[name], getattr(model, name)]))
    return model


@MISTAKES.swap("GaussianNB.fit", see="naive-bayes/fit")
def rows_piled_up(right: Train, model: GaussianNB, X: Floats, y: Labels) -> GaussianNB:
    seen = [*vars(model).get("seen", []), (X, y)]
    right(model, np.vstack([rows for rows, _ in seen]), np.hstack([labels for _, labels in seen]))
    vars(model)["seen"] = seen
    return model


@MISTAKES.swap("GaussianNB.log_likelihood", see="naive-bayes/independence")
def densities_added(right: Step, model: GaussianNB, X: Floats) -> Floats:
    total = np.zeros((len(X), len(model.priors_)))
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
    likelihood = model.log_likelihood(X)
    return likelihood + (right(model, X) - likelihood) * float(X.shape[1])


@MISTAKES.swap("GaussianNB.joint_log_likelihood", see="naive-bayes/underflow", raises=ZERO)
def densities_multiplied(right: Step, model: GaussianNB, X: Floats) -> Floats:
    return np.log(np.exp(right(model, X)))


@MISTAKES.swap("normalise_logs", see="naive-bayes/one-point")
def not_normalised(right: Step, log_scores: Floats) -> Floats:
    return np.exp(log_scores)


@MISTAKES.swap("normalise_logs", see="naive-bayes/logs")
def log_scores_returned(right: Step, log_scores: Floats) -> Floats:
    return log_scores


@MISTAKES.swap("normalise_logs", see="naive-bayes/logs")
def log_probabilities_returned(right: Step, log_scores: Floats) -> Floats:
    log_evidence: Floats = np.logaddexp.reduce(log_scores, axis=1, keepdims=True)
    return log_scores - log_evidence


@MISTAKES.swap("normalise_logs", see="naive-bayes/logs")
def logs_normalised(right: Step, log_scores: Floats) -> Floats:
    totals: Floats = log_scores.sum(axis=1, keepdims=True)
    return log_scores / totals


@MISTAKES.swap("normalise_logs", see="naive-bayes/one-point")
def normalised_down_columns(right: Step, log_scores: Floats) -> Floats:
    return right(log_scores.T).T


@MISTAKES.swap("normalise_logs", see="naive-bayes/one-point")
def normalised_over_everything(right: Step, log_scores: Floats) -> Floats:
    return right(log_scores.reshape(1, -1)).reshape(log_scores.shape)


@MISTAKES.swap("normalise_logs", see="naive-bayes/one-point")
def evidence_multiplied(right: Step, log_scores: Floats) -> Floats:
    log_products: Floats = log_scores.sum(axis=1, keepdims=True)
    return np.exp(log_scores - log_products)


@MISTAKES.swap("normalise_logs", see="naive-bayes/logs", raises=ROWS_AGAINST_CLASSES)
def axis_lost(right: Step, log_scores: Floats) -> Floats:
    return right(log_scores - log_scores.max(axis=1))


@MISTAKES.swap("normalise_logs", see="naive-bayes/logs", raises=ZERO)
def maximum_not_subtracted(right: Step, log_scores: Floats) -> Floats:
    return right(np.log(np.exp(log_scores)))


@MISTAKES.swap("normalise_logs", see="naive-bayes/logs", raises="ZeroDivisionError")
def one_maximum_for_all_rows(right: Step, log_scores: Floats) -> Floats:
    highest = log_scores.max()
    return right(np.log(np.exp(log_scores - highest)) + highest)


@MISTAKES.swap("GaussianNB.predict", see="naive-bayes/one-point")
def first_class_always(right: Step, model: GaussianNB, X: Floats) -> Labels:
    return model.classes_[:1].repeat(len(X))


@MISTAKES.swap("GaussianNB.predict", see="naive-bayes/one-point")
def lowest_score_wins(right: Step, model: GaussianNB, X: Floats) -> Labels:
    worst: Counts = model.joint_log_likelihood(X).argmin(axis=1)
    return model.classes_[worst]


@MISTAKES.swap("GaussianNB.predict", see="naive-bayes/three-classes")
def position_for_label(right: Step, model: GaussianNB, X: Floats) -> Labels:
    return np.searchsorted(model.classes_, right(model, X))


@MISTAKES.swap("variance_floor", see="naive-bayes/smoothing", raises=ZERO)
def no_smoothing(right: Step, X: Floats) -> float:
    return 0.0
