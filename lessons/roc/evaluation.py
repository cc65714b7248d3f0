"""A model's scores on test rows, and the plots of them that the lesson and the lab share."""

from functools import cache, cached_property
from typing import Self

import numpy as np

from coursekit.authoring.charts import Area, Axis, Chart, Line, Marker, Plot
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
