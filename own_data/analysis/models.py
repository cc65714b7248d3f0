"""Fits the models on some rows, and scores others with them. All is learned from the first."""

from collections.abc import Callable
from enum import StrEnum

import numpy as np

from engine.arrays import Counts, Floats
from engine.bayes import normalise_logs
from engine.fitting.mixed_bayes import MixedNB
from engine.fitting.objectives import AgainstFirstClass, WideObjective
from engine.fitting.optimisers import newton
from engine.fitting.scaling import Standardiser
from engine.fitting.softmax import SoftmaxRegression
from engine.fitting.text_bayes import Corpus, TextNB
from own_data.analysis.design import Design
from own_data.columns.typed import TypedColumn

PENALTY = 1
"""scikit-learn's default."""
_WIDE = 60
"""With more columns than this, Newton's method is quicker without its whole matrix."""
_ROUGH_GAIN = 1e-8
_CELLS_A_BLOCK = 1 << 17


class Source(StrEnum):
    SCORE = "score"
    LOGISTIC = "logistic"
    NAIVE_BAYES = "naive_bayes"
    BASELINE = "baseline"


class Models:
    """`y` has the classes of `rows`. An `earlier` fit is a start that saves steps."""

    def __init__(
        self,
        design: Design,
        corpora: dict[TypedColumn, Corpus],
        rows: Counts,
        y: Counts,
        on_step: Callable[[], None],
        earlier: "Models | None" = None,
    ) -> None:
        on_step()
        self._design, self._priors = design, np.bincount(y) / len(y)
        self.texts = {
            feature: TextNB(corpus, _text_numbers(feature, rows), y)
            for feature, corpus in corpora.items()
        }
        if design.tabular:
            self._fills = design.fills(rows)
            coded = design.coded(rows, self._fills)
            self._scaler = Standardiser(coded[:, : len(design.numbers)])
            self._standardise(coded)
            self._bayes = MixedNB([len(f.levels) for f in design.categorical]).fit(coded, y)
            start = earlier.beta if earlier else None
            self.beta: Floats = fit_penalised(design.one_hot(coded), y, on_step, start)

    def probabilities(self, rows: Counts) -> dict[Source, Floats]:
        design, found = self._design, {}
        priors = np.broadcast_to(self._priors, (len(rows), len(self._priors)))
        bayes = np.log(priors, order="F")
        for feature, model in self.texts.items():
            bayes += model.log_likelihood(_text_numbers(feature, rows))
        if design.tabular:
            scores, step = np.empty_like(bayes), 1 + _CELLS_A_BLOCK // min(len(design.terms), _WIDE)
            for start in range(0, len(rows), step):
                block = slice(start, start + step)
                coded = self._standardise(design.coded(rows[block], self._fills))
                bayes[block] += self._bayes.log_likelihood(coded)
                scores[block] = self.beta[:, 0] + design.one_hot(coded) @ self.beta[:, 1:].T
            found[Source.LOGISTIC] = normalise_logs(scores)
        return found | {Source.NAIVE_BAYES: normalise_logs(bayes), Source.BASELINE: priors}

    def _standardise(self, coded: Floats) -> Floats:
        numbers = coded[:, : len(self._design.numbers)]
        self._scaler.apply(numbers, out=numbers)
        return coded


def fit_penalised(
    X: Floats, y: Counts, on_step: Callable[[], None], start: Floats | None = None
) -> Floats:
    """Logistic regression. The result has a row for each class: its intercept and coefficients."""
    if y.max() > 1:
        model = SoftmaxRegression(PENALTY).fit(X, y, on_step)
        return np.column_stack([model.intercepts_, model.coefficients_])
    beta = np.zeros((2, 1 + X.shape[1])) if start is None else start.copy()
    if X.shape[1] > _WIDE:
        path = newton(WideObjective(X, y, PENALTY, on_step), beta[1:], _ROUGH_GAIN / len(y))
    else:
        path = newton(AgainstFirstClass(X, y, PENALTY, on_step), beta[1:])
    *_, beta[1:] = path
    return beta


def _text_numbers(feature: TypedColumn, rows: Counts) -> Counts:
    """A gap is the corpus's last text, which is empty."""
    return np.nan_to_num(feature.values[rows], nan=len(feature.levels)).astype(np.int64)
