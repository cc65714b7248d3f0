import numpy as np

from engine.arrays import Counts, Floats
from engine.discrete_bayes import MultinomialNB as Model
from engine.discrete_bayes import word_shares
from exercises._shared.discrete_bayes_mistakes import Step, shared_mistakes, totals

MISTAKES = shared_mistakes("MultinomialNB", see="text/smoothing")
in_the_total = MISTAKES.swap("MultinomialNB.estimate", see="text/shares")
in_the_smoothing = MISTAKES.swap("MultinomialNB.estimate", see="text/smoothing")


def added(model: Model, counts: Floats) -> float:
    """The imaginary words that smoothing gives each class."""
    return model.alpha * len(counts.T)


@in_the_total
def one_denominator_for_all(right: Step, model: Model, counts: Floats, sizes: Counts) -> Floats:
    """Any denominator that the classes share cancels, so they all give these probabilities."""
    return word_shares(counts.T + model.alpha).T


@in_the_total
def divided_by_documents(right: Step, model: Model, counts: Floats, sizes: Counts) -> Floats:
    return (counts + model.alpha) / (sizes[:, None] + added(model, counts))


@in_the_smoothing
def denominator_unsmoothed(right: Step, model: Model, counts: Floats, sizes: Counts) -> Floats:
    return (counts + model.alpha) / totals(counts)


@in_the_smoothing
def alpha_added_once(right: Step, model: Model, counts: Floats, sizes: Counts) -> Floats:
    return (counts + model.alpha) / (totals(counts) + model.alpha)


@in_the_smoothing
def alpha_per_class(right: Step, model: Model, counts: Floats, sizes: Counts) -> Floats:
    return (counts + model.alpha) / (totals(counts) + model.alpha * len(sizes))


@in_the_smoothing
def alpha_per_document(right: Step, model: Model, counts: Floats, sizes: Counts) -> Floats:
    return (counts + model.alpha) / (totals(counts) + model.alpha * int(sizes.sum()))


@in_the_smoothing
def alpha_only_above(right: Step, model: Model, counts: Floats, sizes: Counts) -> Floats:
    return (counts + model.alpha) / (totals(counts) + len(counts.T))


@in_the_smoothing
def vocabulary_per_class(right: Step, model: Model, counts: Floats, sizes: Counts) -> Floats:
    return (counts + model.alpha) / (totals(counts) + model.alpha * totals(np.sign(counts)))


@in_the_smoothing
def denominator_not_bracketed(right: Step, model: Model, counts: Floats, sizes: Counts) -> Floats:
    return (counts + model.alpha) / totals(counts) + added(model, counts)


@in_the_smoothing
def numerator_not_bracketed(right: Step, model: Model, counts: Floats, sizes: Counts) -> Floats:
    return counts + model.alpha / (totals(counts) + added(model, counts))


@MISTAKES.swap("MultinomialNB.counted", see="text/shares")
def documents_counted(right: Step, model: Model, X: Floats) -> Floats:
    return right(model, np.sign(X))


@MISTAKES.swap("MultinomialNB.log_likelihood", see="text/score")
def repeats_counted_once(right: Step, model: Model, X: Floats) -> Floats:
    return right(model, np.sign(X))


@MISTAKES.swap("MultinomialNB.log_likelihood", see="text/multinomial")
def theta_not_logged(right: Step, model: Model, X: Floats) -> Floats:
    return X @ model.theta_.T


@MISTAKES.swap("MultinomialNB.log_likelihood", see="text/score")
def probabilities_added(right: Step, model: Model, X: Floats) -> Floats:
    return np.log(X @ model.theta_.T)
