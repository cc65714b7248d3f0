"""The mistakes that multinomial-nb and bernoulli-nb share."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from coursekit.authoring.cases import Mistake, Mistakes
from engine.arrays import Counts, Floats
from engine.bayes import normalise_logs
from engine.discrete_bayes import DiscreteNB
from exercises.gaussian_nb.mistakes import MISTAKES as GAUSSIAN_MISTAKES
from exercises.gaussian_nb.mistakes import ROWS_AGAINST_CLASSES

Step = Callable[..., Floats]

IN_ANY_NAIVE_BAYES = (
    "prior-omitted",
    "prior-not-logged",
    "prior-per-feature",
    "densities-multiplied",
    "maximum-not-subtracted",
    "not-normalised",
    "log-scores-returned",
    "logs-normalised",
    "normalised-down-columns",
    "normalised-over-everything",
    "axis-lost",
    "one-maximum-for-all-rows",
    "lowest-score-wins",
    "position-for-label",
)


def _borrowed(mistake: Mistake) -> Mistake:
    """One of gaussian-nb's mistakes, moved to the step that does the same job here."""
    # Paired with a mistake that gives NaN, a pattern for zeros would claim unrelated crashes.
    if mistake.raises != ROWS_AGAINST_CLASSES:
        mistake = replace(mistake, raises=None)
    step = mistake.replaces.rpartition(".")[2]
    if step != "normalise_logs":
        return replace(mistake, replaces=f"DiscreteNB.{step}")

    def predict_proba(right: Step, model: DiscreteNB, X: Floats) -> Floats:
        probabilities: Floats = mistake.wrong(normalise_logs, model.joint_log_likelihood(X))
        return probabilities

    return replace(mistake, replaces="DiscreteNB.predict_proba", wrong=predict_proba)


def shared_mistakes(variant: str, see: str) -> Mistakes:
    """A new list, for the class named. `see` is the step that teaches its smoothing."""
    mistakes = Mistakes(_borrowed(m) for m in GAUSSIAN_MISTAKES if m.id in IN_ANY_NAIVE_BAYES)

    def smoothed_by(
        alpha: float, right: Step, model: DiscreteNB, counts: Floats, sizes: Counts
    ) -> Floats:
        other = type(model)()
        other.alpha = alpha
        return right(other, counts, sizes)

    @mistakes.swap(f"{variant}.estimate", see=see)
    def no_smoothing(right: Step, model: DiscreteNB, counts: Floats, sizes: Counts) -> Floats:
        return smoothed_by(0, right, model, counts, sizes)

    @mistakes.swap(f"{variant}.estimate", see="text/alpha")
    def alpha_ignored(right: Step, model: DiscreteNB, counts: Floats, sizes: Counts) -> Floats:
        return smoothed_by(1, right, model, counts, sizes)

    @mistakes.swap("DiscreteNB.fit", see="text/score")
    def prior_smoothed(
        right: Callable[..., DiscreteNB], model: DiscreteNB, X: Floats, y: Counts
    ) -> DiscreteNB:
        sizes = right(model, X, y).sizes_ + model.alpha
        model.priors_ = sizes / sizes.sum()
        return model

    @mistakes.swap("DiscreteNB.fit", see="text/score")
    def prior_from_words(
        right: Callable[..., DiscreteNB], model: DiscreteNB, X: Floats, y: Counts
    ) -> DiscreteNB:
        words = right(model, X, y).counts_.sum(axis=1)
        model.priors_ = words / words.sum()
        return model

    @mistakes.swap("DiscreteNB.fit", see="naive-bayes/three-classes")
    def order_of_appearance(
        right: Callable[..., DiscreteNB], model: DiscreteNB, X: Floats, y: Counts
    ) -> DiscreteNB:
        right(model, X, y)
        order = np.unique(y, return_index=True)[1].argsort()
        for name in ("classes_", "priors_", "theta_"):
            setattr(model, name, getattr(model, name)[order])
        return model

    return mistakes
