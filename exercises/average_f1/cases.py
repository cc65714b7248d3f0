from numpy.random import Generator

from coursekit.authoring.cases import Group
from engine import multiclass
from exercises._shared.predictions import Predictions, ask, by_hand, generated, with_a_stray

REFERENCE = multiclass

MACRO = 'average_f1(y_true, y_pred, "macro")'
WEIGHTED = 'average_f1(y_true, y_pred, "weighted")'


def both_ways(name: str, problems: list[Predictions]) -> Group:
    return Group(name, [ask(code, problem) for problem in problems for code in (MACRO, WEIGHTED)])


def groups(random: Generator) -> list[Group]:
    ordinary: list[Predictions] = [
        ([0, 0, 0, 0, 1], [0, 0, 1, 1, 1]),
        ([0, 0, 0, 1, 1, 2], [0, 0, 2, 1, 0, 2]),
        ([0, 0, 0, 0, 1, 1, 2, 2, 2], [0, 0, 0, 1, 1, 1, 2, 1, 0]),
        *(generated(random, range(k), 8 * k) for k in (2, 3, 4, 6)),
    ]
    return [
        Group("macro", [ask(MACRO, problem) for problem in ordinary]),
        Group("weighted", [ask(WEIGHTED, problem) for problem in ordinary]),
        both_ways("gaps", [by_hand(7, 3, 10), generated(random, [1, 2, 3, 5], 20)]),
        both_ways("labels", [by_hand("dog", "cat", "owl"), generated(random, [-1, 0, 4], 15)]),
        both_ways(
            "no-hits",
            [
                ([0, 0, 0, 1, 2], [0, 0, 1, 0, 2]),
                ([0, 0, 1, 2, 2, 2], [0, 0, 0, 2, 2, 0]),
                with_a_stray(random, true=True, predicted=False),
            ],
        ),
        both_ways(
            "never-true",
            [
                ([0, 0, 0, 1, 1], [0, 0, 2, 1, 0]),
                ([1, 1, 3, 3, 3, 1, 1], [1, 0, 3, 2, 1, 1, 1]),
                ([0, 0, 0, 1, 1, 2], [0, 0, 3, 1, 0, 1]),
                with_a_stray(random, true=True, predicted=True),
            ],
        ),
    ]
