"""What a study found. It holds no sentences, so it can be shown in either language."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Floats
from engine.curves import roc_auc
from engine.fitting.ranking import Ranking
from engine.losses import brier_score, log_loss
from engine.metrics import Confusion
from engine.multiclass import Report, confusion_matrix, matrix_report
from own_data.analysis.columns import Unfit
from own_data.analysis.design import Design
from own_data.analysis.effects import Effects
from own_data.analysis.labels import Target
from own_data.analysis.request import Costs
from own_data.reading.table import Table

USUAL_THRESHOLD = 0.5


class Source(StrEnum):
    SCORE = "score"
    LOGISTIC = "logistic"
    NAIVE_BAYES = "naive_bayes"
    BASELINE = "baseline"


class Advice(NamedTuple):
    threshold: float
    """Infinity flags nothing."""
    counts: Confusion
    cost: float
    usual_cost: float


@dataclass(frozen=True, eq=False)
class TwoClasses:
    """One source's scores for the positive class, on the rows that it is judged by."""

    y: Counts
    scores: Floats
    validation: Ranking | None = None
    """Scores of other rows to choose a threshold on, where there are any."""

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.y, self.scores)

    @property
    def usual_counts(self) -> Confusion:
        return self.ranking.counts(USUAL_THRESHOLD)

    @cached_property
    def are_probabilities(self) -> bool:
        return bool(self.scores.min() >= 0 and self.scores.max() <= 1)

    @cached_property
    def are_decisions(self) -> bool:
        return bool(((self.scores == 0) | (self.scores == 1)).all())

    @cached_property
    def metrics(self) -> dict[str, float | None]:
        counts, cases = self.usual_counts, (self.y, self.scores)
        return {
            "auc": roc_auc(*cases),
            "brier": brier_score(*cases) if self.are_probabilities else None,
            "log_loss": log_loss(*cases) if self.are_probabilities else None,
            "accuracy": counts.accuracy,
            "precision": counts.precision,
            "recall": counts.recall,
            "f1": counts.f1,
        }

    @property
    def matrix(self) -> Counts:
        return np.reshape(self.usual_counts, (2, 2))

    def advice(self, costs: Costs) -> Advice:
        threshold = (self.validation or self.ranking).cheapest(*costs)
        bills = (self.ranking.cost(at, *costs) for at in (threshold, USUAL_THRESHOLD))
        return Advice(threshold, self.ranking.counts(threshold), *bills)


@dataclass(frozen=True, eq=False)
class ManyClasses:
    y: Counts
    probabilities: Floats

    @cached_property
    def matrix(self) -> Counts:
        return confusion_matrix(self.y, self.probabilities.argmax(axis=1))

    @cached_property
    def report(self) -> Report:
        return matrix_report(self.matrix)

    @cached_property
    def metrics(self) -> dict[str, float | None]:
        given_to_truth = self.probabilities[np.arange(len(self.y)), self.y]
        either_way: dict[str, float | None] = {}
        if self.probabilities.shape[1] == 2:  # These are the same whichever class is positive.
            cases = self.y, self.probabilities[:, 1]
            either_way = {"auc": roc_auc(*cases), "brier": brier_score(*cases)}
        return either_way | {
            "accuracy": self.report.accuracy,
            "macro_f1": self.report.macro.f1,
            "weighted_f1": self.report.weighted.f1,
            "log_loss": log_loss(np.ones_like(self.y), given_to_truth),
        }


Outcome = TwoClasses | ManyClasses


class Omitted(NamedTuple):
    lines: Counts
    causes: dict[str, int]
    """How many of the rows each column, or each class, accounts for."""


class Fit(NamedTuple):
    design: Design
    left_out: dict[str, Unfit]
    rare: Omitted
    train_lines: Counts
    test_lines: Counts
    unseen: dict[str, int]
    """By feature, the test rows whose category no training row has."""
    effects: Effects


@dataclass(frozen=True, eq=False)
class Study:
    table: Table
    label: str
    gaps: Omitted
    target: Target
    outcomes: dict[Source, Outcome]
    score: str | None = None
    is_percent: bool = False
    fit: Fit | None = None

    @property
    def could_be_percent(self) -> bool:
        outcome = self.outcomes.get(Source.SCORE)
        if not isinstance(outcome, TwoClasses):
            return False
        return bool(outcome.scores.min() >= 0 and 1 < outcome.scores.max() <= 100)

    @property
    def sizes(self) -> list[int]:
        return [int(size) for size in np.bincount(self.target.y)]

    @property
    def contenders(self) -> dict[Source, Outcome]:
        return {name: o for name, o in self.outcomes.items() if name is not Source.BASELINE}
