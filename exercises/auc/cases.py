from numpy.random import Generator

from engine import curves
from exercises.grading.spec import Group
from exercises.roc_curve.rankings import ask, rankings

REFERENCE = curves
SOLUTION = (curves.roc_auc, curves.roc_curve)


def groups(random: Generator) -> list[Group]:
    return [
        Group(name, [ask("roc_auc", ranking) for ranking in problems])
        for name, problems in rankings(random).items()
    ]
