"""The charts that the lesson and its lab share."""

import numpy as np

from coursekit.authoring.charts import Area, Axis, Chart, Line, Points
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import translator
from engine.arrays import Counts, Floats
from engine.calibration import reliability_curve
from engine.curves import precision_recall_curve, roc_auc, roc_curve
from engine.imbalance import average_precision
from lessons._shared.scored import thinned

_ = translator(__file__)

_BINS = 5


def staircase(y: Counts, scores: Floats) -> tuple[Floats, Floats]:
    """Recall and precision, as the steps whose area is the average precision."""
    precision, recall = (column[::-1] for column in precision_recall_curve(y, scores)[:2])
    rises = np.diff(recall, prepend=0) > 0
    return np.append(0, recall[rises].repeat(2)[:-1]), precision[rises].repeat(2)


def precision_chart(y: Counts, scores: Floats) -> Chart:
    steps = thinned(*staircase(y, scores))
    legend = [Inked(f"AP {average_precision(y, scores):.3f}", Ink.ACCENT)]
    axes = Axis.unit(_("recall")), Axis.unit(_("precision"))
    return Chart(_("PR curve"), *axes, [Area(*steps), Line(*steps, Ink.TEXT)], legend)


def roc_chart(y: Counts, scores: Floats) -> Chart:
    curve = thinned(*roc_curve(y, scores))
    legend = [Inked(f"AUC {roc_auc(y, scores):.3f}", Ink.ACCENT)]
    axes = Axis.unit(_("FPR")), Axis.unit(_("TPR"))
    return Chart(_("ROC curve"), *axes, [Area(*curve), Line(*curve, Ink.TEXT)], legend)


def reliability_chart(y: Counts, p: Floats) -> Chart:
    said, seen, _counts = reliability_curve(y, p, _BINS)
    layers: list[Line | Points] = [
        Line([0, 1], [0, 1], Ink.FAINT),
        Line(said, seen, Ink.CLASS_1),
        Points(said, seen, Ink.ACCENT, "●"),
    ]
    return Chart(_("Reliability"), Axis.unit(_("said")), Axis.unit(_("seen")), layers)
