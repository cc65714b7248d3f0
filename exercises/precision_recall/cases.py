import numpy as np
from numpy.random import Generator

from coursekit.authoring.cases import Case, Curve, Group, case
from coursekit.i18n import translator
from engine import metrics
from exercises._shared.samples import labelled, untidy, without_catches

_ = translator(__file__)

REFERENCE = metrics


def groups(random: Generator) -> list[Group]:
    inputs = {
        "both-metrics": [
            labelled(random, tn=4, fp=1, fn=2, tp=3),
            labelled(random, tn=5, fp=3, fn=3, tp=3),
            *(untidy(random) for _ in range(6)),
        ],
        "no-errors": [
            labelled(random, tn=2, fp=0, fn=3, tp=1),
            labelled(random, tn=2, fp=3, fn=0, tp=1),
            labelled(random, tn=1, fp=0, fn=0, tp=2),
            labelled(random, tn=0, fp=0, fn=0, tp=1),
            untidy(random, "fp"),
            untidy(random, "fn"),
        ],
        "no-catches": without_catches(random),
    }
    return [
        Group(name, [Case("precision_recall(y_true, y_pred)", labels) for labels in samples])
        for name, samples in inputs.items()
    ]


def flagging_more_and_more() -> Curve:
    """Precision against recall, as the first case is flagged, then the first two, and so on."""
    y_true = np.array([1, 1, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0])
    code = "np.transpose([precision_recall(y_true, y_pred) for y_pred in decisions])[::-1]"
    decisions = np.tri(len(y_true), dtype=np.int64)
    return Curve(case(code, y_true=y_true, decisions=decisions), None, _("recall"), _("precision"))


PICTURE = flagging_more_and_more
