"""Made-up students, as counts: whether they were behind, were tutored, and passed."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from engine.arrays import Floats
from engine.fitting.weighted import Fit, weighted_fit
from engine.intervals import Interval, wald_p_value
from engine.logistic import sigmoid
from engine.odds_ratios import odds_ratio, odds_ratio_interval


class Effect(NamedTuple):
    beta: float
    standard_error: float

    @classmethod
    def of(cls, fit: Fit, column: int) -> Self:
        return cls(fit.beta[1 + column], fit.standard_errors[1 + column])

    @property
    def ratio(self) -> float:
        return odds_ratio(self.beta, 1)

    @property
    def interval(self) -> Interval:
        return odds_ratio_interval(self.beta, self.standard_error, 1)

    @property
    def p_value(self) -> float:
        return wald_p_value(self.beta, self.standard_error)


@dataclass(frozen=True, eq=False)
class School:
    counts: Floats
    """Indexed by [behind, tutored, passed], each 0 or 1."""

    @classmethod
    def expected(cls, share: float, gap: float, effect: float, students: float) -> Self:
        """Half are behind and half are tutored; `share` of the tutored are behind.

        Being behind divides the odds of passing by `gap`, and tutoring multiplies them by `effect`.
        """
        behind, tutored = np.indices((2, 2))
        sizes = students / 2 * np.where(behind == tutored, share, 1 - share)
        p = sigmoid((tutored - 0.5) * np.log(effect) - (behind - 0.5) * np.log(gap))
        return cls(np.stack([sizes * (1 - p), sizes * p], axis=-1))

    def _fit(self, is_adjusted: bool) -> Fit:
        behind, tutored, passed = np.indices((2, 2, 2)).reshape(3, -1)
        columns = [tutored, behind] if is_adjusted else [tutored]
        return weighted_fit(np.column_stack(columns), passed, self.counts.ravel())

    @cached_property
    def crude(self) -> Effect:
        return Effect.of(self._fit(is_adjusted=False), 0)

    @cached_property
    def adjusted(self) -> Effect:
        return Effect.of(self._fit(is_adjusted=True), 0)

    @cached_property
    def of_being_behind(self) -> Effect:
        return Effect.of(self._fit(is_adjusted=True), 1)

    @property
    def pass_rates(self) -> Floats:
        """Rows: ahead, behind and everyone. Columns: not tutored and tutored."""
        tables = np.stack([*self.counts, self.counts.sum(axis=0)])
        rates: Floats = tables[..., 1] / tables.sum(axis=-1)
        return rates


SCHOOL = School(np.array([[[40.0, 180], [4, 36]], [[30, 10], [120, 80]]]))
SHIFTS = np.array([[40.0, 120], [90, 90], [64, 96]])
"""The same students by shift: how many failed, and how many passed."""


def fit_shifts(reference: int) -> Floats:
    """The intercept, and each shift's coefficient. The reference has no column, which acts as 0."""
    shift, passed = np.indices(SHIFTS.shape).reshape(2, -1)
    one_hot = np.delete(np.eye(len(SHIFTS))[shift], reference, axis=1)
    return np.insert(weighted_fit(one_hot, passed, SHIFTS.ravel()).beta, 1 + reference, 0)


def two_quizzes(correlation: float) -> tuple[Floats, Floats]:
    """Two standardised marks, and who passed. Passing depends on the sum of the marks."""
    random = np.random.RandomState(0)
    shared, apart = random.normal(size=(2, 300))
    passed = random.random(300) < sigmoid(1.2 * shared)
    shared, apart = shared * np.sqrt((1 + correlation) / 2), apart * np.sqrt((1 - correlation) / 2)
    return np.column_stack([shared + apart, shared - apart]), passed.astype(np.float64)
