from numpy.random import Generator

from coursekit.authoring.cases import Case, Group
from engine import metrics
from exercises._shared.samples import labelled, untidy, without_catches

REFERENCE = metrics


def groups(random: Generator) -> list[Group]:
    inputs = {
        "four-cells": [
            labelled(random, tn=4, fp=1, fn=2, tp=3),
            *(untidy(random) for _ in range(6)),
        ],
        "empty-cells": [
            *without_catches(random),
            labelled(random, tn=1, fp=0, fn=0, tp=2),
            labelled(random, tn=0, fp=2, fn=0, tp=1),
            labelled(random, tn=0, fp=0, fn=1, tp=2),
            labelled(random, tn=0, fp=0, fn=0, tp=3),
            untidy(random, "tn", "fn"),
        ],
    }
    return [
        Group(name, [Case("confusion_counts(y_true, y_pred)", labels) for labels in samples])
        for name, samples in inputs.items()
    ]
