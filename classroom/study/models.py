"""Fits both models on some rows, and scores others with them."""

from collections.abc import Callable

import numpy as np

from classroom.study.design import Design
from classroom.study.results import Source
from engine.arrays import Counts, Floats
from engine.logistic import LogisticRegression
from engine.mixed_bayes import MixedNB
from engine.ranking import Ranking
from engine.softmax import SoftmaxRegression
from engine.splits import stratified_folds

SEED = 42
FOLDS = 5
PENALTY = 1
"""scikit-learn's default."""
_ENOUGH_TO_VALIDATE = 10_000
"""Rows of the smaller class. Beyond that, further folds would hardly move a threshold."""


class Models:
    def __init__(self, design: Design, y: Counts, rows: Counts) -> None:
        self.design, self.scaler = design, design.standardiser(rows)
        coded, classes = design.coded(rows, self.scaler), y[rows]
        self.X = design.one_hot(coded)
        self.naive_bayes = MixedNB(design.levels).fit(coded, classes)
        self.logistic: LogisticRegression | SoftmaxRegression
        if y.max() == 1:
            self.logistic = LogisticRegression(PENALTY).fit(self.X, classes)
        else:
            self.logistic = SoftmaxRegression(PENALTY).fit(self.X, classes)

    @property
    def coefficients(self) -> Floats:
        """The penalised model's, with a row for each class."""
        fitted = self.logistic.coefficients_
        return fitted if fitted.ndim == 2 else np.vstack([np.zeros_like(fitted), fitted])

    def probabilities(self, rows: Counts) -> dict[Source, Floats]:
        coded = self.design.coded(rows, self.scaler)
        return {
            Source.LOGISTIC: self.logistic.predict_proba(self.design.one_hot(coded)),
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
        on_fold(fold)
        held_out = train[folds == fold]
        scored.append(Models(design, y, train[folds != fold]).probabilities(held_out))
        labels = np.append(labels, y[held_out])
        if np.bincount(labels, minlength=2).min() >= _ENOUGH_TO_VALIDATE:
            break
    return {
        source: Ranking(labels, np.concatenate([fold[source][:, 1] for fold in scored]))
        for source in (Source.LOGISTIC, Source.NAIVE_BAYES)
    }
