import numpy as np
from numpy.random import Generator

from coursekit.authoring.cases import Case, Curve, Group, case
from engine import metrics
from engine.arrays import Counts
from exercises._shared.samples import labelled, untidy, without_catches

REFERENCE = metrics


def score(labels: dict[str, Counts], beta: float) -> Case:
    return case("f_beta(y_true, y_pred, beta)", **labels, beta=beta)


def groups(random: Generator) -> list[Group]:
    small = labelled(random, tn=1, fp=1, fn=2, tp=3)
    return [
        Group(
            "any-beta",
            [
                *(score(small, beta) for beta in (2, 3, 0.5, 1)),
                *(score(untidy(random), round(random.uniform(0.2, 4), 1)) for _ in range(6)),
            ],
        ),
        Group(
            "no-errors",
            [
                score(labelled(random, tn=1, fp=0, fn=0, tp=2), 3),
                score(labelled(random, tn=2, fp=0, fn=3, tp=1), 0.5),
                score(labelled(random, tn=0, fp=3, fn=0, tp=1), 2),
                score(untidy(random, "fp"), 1.5),
                score(untidy(random, "fn"), 0.7),
            ],
        ),
        Group("no-catches", [score(labels, 2) for labels in without_catches(random)]),
    ]


def from_precision_to_recall() -> Curve:
    labels = labelled(np.random.default_rng(0), tn=9, fp=6, fn=1, tp=4)
    betas = np.linspace(0.1, 4, 40).tolist()
    scores = case("[f_beta(y_true, y_pred, beta) for beta in betas]", **labels, betas=betas)
    return Curve(scores, betas, "beta", "F")


PICTURE = from_precision_to_recall
