"""How well one source's predictions did, on the rows that it is judged by."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Floats
from engine.fitting.ranking import Ranking
from engine.fitting.uncertainty import (
    Measured,
    RankedRows,
    effective_rows,
    f1_intervals,
    loss_interval,
    mean_of,
    share_interval,
)
from engine.intervals import Interval
from engine.losses import CLIP
from engine.metrics import Confusion
from engine.multiclass import Report, confusion_matrix, matrix_report
from own_data.request import Costs

USUAL_THRESHOLD = 0.5


class Figure(NamedTuple):
    value: float | None = None
    interval: Interval | None = None


class Advice(NamedTuple):
    threshold: float
    """Infinity flags nothing."""
    counts: Confusion
    cost: float
    usual_cost: float


@dataclass(frozen=True, eq=False)
class TwoClasses:
    y: Counts
    scores: Floats
    """For the positive class."""
    groups: Counts | None = None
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

    @property
    def predicted(self) -> Counts:
        return (self.scores >= USUAL_THRESHOLD).astype(np.int64)

    @property
    def headline(self) -> Measured:
        """The metric that models are compared by."""
        return RankedRows(self.y == 1, self.scores).auc

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return self._ranking_figures() | self._loss_figures() | self._decision_figures()

    def _ranking_figures(self) -> dict[str, Figure]:
        ranked = RankedRows(self.y == 1, self.scores)
        return {
            "auc": Figure(*ranked.auc_and_interval(self.groups)),
            "average_precision": Figure(*ranked.average_precision_and_interval(self.groups)),
        }

    def _loss_figures(self) -> dict[str, Figure]:
        if not self.are_probabilities:
            return {"brier": Figure(), "log_loss": Figure()}
        given_to_truth = np.abs(1 - self.y - self.scores.clip(CLIP, 1 - CLIP))
        return {
            "brier": _loss((self.scores - self.y) ** 2, self.groups, most=1),
            "log_loss": _loss(-np.log(given_to_truth), self.groups),
        }

    def _decision_figures(self) -> dict[str, Figure]:
        counts, is_positive, is_flagged = self.usual_counts, self.y == 1, self.predicted == 1
        is_right = is_positive == is_flagged
        everyone, either = np.ones_like(is_right), is_positive | is_flagged
        # F1 is 2J / (1 + J), where J is a plain share: of the rows either flagged or positive.
        low, high = share_interval(is_right, either, self.groups) or (0, 1)
        return {
            "accuracy": Figure(counts.accuracy, share_interval(is_right, everyone, self.groups)),
            "precision": Figure(
                counts.precision, share_interval(is_right, is_flagged, self.groups)
            ),
            "recall": Figure(counts.recall, share_interval(is_right, is_positive, self.groups)),
            "f1": Figure(counts.f1, Interval(2 * low / (1 + low), 2 * high / (1 + high))),
        }

    @property
    def matrix(self) -> Counts:
        return np.reshape(self.usual_counts, (2, 2))

    @property
    def wrongness(self) -> Floats:
        """How far each row's score is on the wrong side. It is below 0 on the right side."""
        middle = USUAL_THRESHOLD if self.are_probabilities else np.median(self.scores)
        return np.where(self.y, middle - self.scores, self.scores - middle)

    def advice(self, costs: Costs) -> Advice:
        threshold = (self.validation or self.ranking).cheapest(*costs)
        bills = (self.ranking.cost(at, *costs) for at in (threshold, USUAL_THRESHOLD))
        return Advice(threshold, self.ranking.counts(threshold), *bills)


@dataclass(frozen=True, eq=False)
class ManyClasses:
    """Also two classes, where neither is the positive one."""

    y: Counts
    probabilities: Floats
    groups: Counts | None = None

    @cached_property
    def predicted(self) -> Counts:
        predicted: Counts = self.probabilities.argmax(axis=1)
        return predicted

    @cached_property
    def are_decisions(self) -> bool:
        return self.probabilities.dtype == np.bool_

    @cached_property
    def matrix(self) -> Counts:
        return confusion_matrix(self.y, self.predicted)

    @cached_property
    def report(self) -> Report:
        return matrix_report(self.matrix)

    @property
    def given_to_truth(self) -> Floats:
        return self.probabilities[np.arange(len(self.y)), self.y].astype(np.float64)

    @property
    def headline(self) -> Measured:
        return self._as_two().headline if self._are_two else mean_of(self.predicted == self.y)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        # These are the same whichever class is positive.
        either_way = ("auc", "brier") if self._are_two else ()
        two, is_right = self._as_two(), self.predicted == self.y
        everyone = np.ones_like(is_right)
        cases = round(effective_rows(is_right, everyone, self.groups))
        macro, weighted = f1_intervals(self.matrix, max(cases, 1))
        accuracy = share_interval(is_right, everyone, self.groups)
        losses = -np.log(self.given_to_truth.clip(CLIP, 1 - CLIP))
        return {key: two.figures[key] for key in either_way} | {
            "accuracy": Figure(self.report.accuracy, accuracy),
            "macro_f1": Figure(self.report.macro.f1, macro),
            "weighted_f1": Figure(self.report.weighted.f1, weighted),
            "log_loss": Figure() if self.are_decisions else _loss(losses, self.groups),
        }

    @property
    def wrongness(self) -> Floats:
        return np.where(self.predicted == self.y, -1, 1 - self.given_to_truth)

    @property
    def _are_two(self) -> bool:
        return len(self.probabilities.T) == 2

    def _as_two(self) -> TwoClasses:
        return TwoClasses(self.y, self.probabilities[:, 1], self.groups)


Outcome = TwoClasses | ManyClasses


def _loss(losses: Floats, groups: Counts | None, most: float = np.inf) -> Figure:
    low, high = loss_interval(losses, groups)
    return Figure(float(losses.mean()), Interval(low, min(high, most)))
