from numpy.random import Generator

from coursekit.authoring.cases import Group
from engine import curves
from exercises._shared.rankings import ask, rankings

REFERENCE = curves


def groups(random: Generator) -> list[Group]:
    return [
        Group(name, [ask("roc_auc", ranking) for ranking in problems])
        for name, problems in rankings(random).items()
    ]
