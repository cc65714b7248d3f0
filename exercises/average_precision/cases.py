from numpy.random import Generator

from coursekit.authoring.cases import Group
from engine import imbalance
from exercises._shared.rankings import ask, rankings

REFERENCE = imbalance


def groups(random: Generator) -> list[Group]:
    shared = rankings(random)
    problems = {
        "distinct": shared["distinct"],
        "any-scores": shared["close"] + shared["any-scores"],
        "ties": [
            ([1, 1, 0, 1, 0], [0.9, 0.6, 0.6, 0.6, 0.2]),
            *shared["repeats"],
            *shared["one-tie"],
            *shared["many-ties"],
        ],
    }
    return [
        Group(name, [ask("average_precision", ranking) for ranking in group])
        for name, group in problems.items()
    ]
