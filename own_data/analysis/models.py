"""Fits both models on some rows, and scores others with them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.arrays import Counts, Floats
from engine.fitting.logistic_regression import LogisticRegression
from engine.fitting.mixed_bayes import MixedNB
from engine.fitting.ranking import Ranking
from engine.fitting.softmax import SoftmaxRegression
from engine.fitting.splits import stratified_folds
from own_data.analysis.design import Design
from own_data.analysis.results import Source

SEED = 42
FOLDS = 5
PENALTY = 1
"""scikit-learn's default."""
_ENOUGH_TO_VALIDATE = 10_000
"""Rows of the smaller class. Beyond that, further folds would hardly move a threshold."""


class Models:
    """`beta` is the logistic model's intercept and coefficients, with a row for each class."""

    def __init__(
        self, design: Design, y: Counts, rows: Counts, on_step: Callable[[], None]
    ) -> None:
        on_step()
        self.design, self.scaler = design, design.standardiser(rows)
        coded, classes = design.coded(rows, self.scaler), y[rows]
        self.X = design.one_hot(coded)
        self.naive_bayes = MixedNB(design.levels).fit(coded, classes)
        self._logistic: LogisticRegression | SoftmaxRegression
        if y.max() == 1:
            self._logistic = binary = LogisticRegression(PENALTY).fit(self.X, classes, on_step)
            self.beta = np.vstack([np.zeros_like(binary.beta_), binary.beta_])
        else:
            self._logistic = softmax = SoftmaxRegression(PENALTY).fit(self.X, classes, on_step)
            self.beta = np.column_stack([softmax.intercepts_, softmax.coefficients_])

    def probabilities(self, rows: Counts) -> dict[Source, Floats]:
        coded = self.design.coded(rows, self.scaler)
        return {
            Source.LOGISTIC: self._logistic.predict_proba(self.design.one_hot(coded)),
            Source.NAIVE_BAYES: self.naive_bayes.predict_proba(coded),
            Source.BASELINE: np.tile(self.naive_bayes.priors_, (len(rows), 1)),
        }


def cross_validate(
    design: Design, y: Counts, train: Counts, on_fold: Callable[[int], None]
) -> dict[Source, Ranking]:
    """Training rows of two classes, each scored by models that were fitted without it."""
    folds = stratified_folds(y[train], FOLDS, SEED)
    labels, scored = np.empty(0, np.int64), []
    for fold in np.unique(folds).tolist():
        models = Models(design, y, train[folds != fold], partial(on_fold, fold))
        held_out = train[folds == fold]
        scored.append(models.probabilities(held_out))
        labels = np.append(labels, y[held_out])
        if np.bincount(labels, minlength=2).min() >= _ENOUGH_TO_VALIDATE:
            break
    return {
        source: Ranking(labels, np.concatenate([fold[source][:, 1] for fold in scored]))
        for source in (Source.LOGISTIC, Source.NAIVE_BAYES)
    }
