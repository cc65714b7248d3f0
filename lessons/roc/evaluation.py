"""A model's scores on test rows, and the plots of them that the lesson and the lab share."""

from dataclasses import replace
from functools import cache, cached_property
from typing import Self

import numpy as np

from coursekit.authoring.charts import (
    Area,
    Axis,
    Chart,
    Line,
    Marker,
    Panel,
    Plot,
    Table,
)
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import translator
from engine import datasets
from engine.arrays import Floats
from engine.curves import roc_auc, roc_curve
from engine.fitting.logistic_regression import LogisticRegression
from engine.logistic import sigmoid
from lessons._shared.scored import Scored, thinned

_ = translator(__file__)

DATA = "twenty-features"


@cache
def logistic_log_odds(features: int = 20) -> Floats:
    """Test log-odds from the first few features, with scikit-learn's default penalty."""
    data = datasets.load(DATA)
    model = LogisticRegression(l2=1).fit(data.X_train[:, :features], data.y_train)
    return model.log_odds(data.X_test[:, :features])


def roc_axes() -> tuple[Axis, Axis]:
    return Axis.unit(_("FPR")), Axis.unit(_("TPR"))


class Evaluation(Scored):
    @classmethod
    def of(cls, log_odds: Floats, *, separation: float = 0, negative_copies: int = 1) -> Self:
        """`separation` pushes the two classes' log-odds apart, or together if negative."""
        y = datasets.load(DATA).y_test
        scores = sigmoid(log_odds + np.where(y == 1, separation, -separation) / 2)
        copies = np.where(y == 1, 1, negative_copies)
        return cls(y.repeat(copies), scores.repeat(copies))

    @cached_property
    def auc(self) -> float:
        return roc_auc(self.y, self.scores)

    @cached_property
    def roc_chart(self) -> Chart:
        curve = thinned(*roc_curve(self.y, self.scores))
        layers: list[Line | Area] = [
            Line([0, 1], [0, 1], Ink.FAINT),
            Area(*curve),
            Line(*curve, Ink.TEXT),
        ]
        legend = [Inked(f"AUC {self.auc:.3f}", Ink.ACCENT)]
        return Chart(_("ROC curve"), *roc_axes(), layers, legend, square=True)

    def roc_plot(self, threshold: float) -> Plot:
        counts = self.counts(threshold)
        return Plot(self.roc_chart, (Marker(counts.false_positive_rate, counts.recall),))

    def pairs_panel(self) -> Panel:
        """For a few cases: the curve, and beside it a cell for each pair, in the same places."""
        negatives, positives = (
            np.sort(self.scores[self.y == 0])[::-1],
            np.sort(self.scores[self.y == 1]),
        )
        marks = {1: Inked("✓", Ink.ACCENT), 0: Inked("½", Ink.TEXT), -1: Inked("✗", Ink.WRONG)}
        grid = [[marks[int(np.sign(p - n))] for n in negatives] for p in positives]
        rows = [
            [Inked(f"▲ {score:g}", Ink.CLASS_1), *row]
            for score, row in zip(positives, grid, strict=True)
        ]
        names = [
            Inked("", Ink.MUTED),
            *(Inked(f" ○ {score:g}", Ink.CLASS_0) for score in negatives),
        ]
        title = Table("l", [[Inked(_("Is the ▲ positive above the ○ negative?"), Ink.TEXT)]])
        table = Table("l" + "r" * len(negatives), [*rows, names], fills_width=False)
        cells = tuple(
            Marker((j + 0.5) / len(negatives), 1 - (i + 0.5) / len(positives), *mark)
            for i, row in enumerate(grid)
            for j, mark in enumerate(row)
        )
        return [
            [Plot(replace(self.roc_chart, layers=self.roc_chart.layers[1:]), cells)],
            [title, table],
        ]
