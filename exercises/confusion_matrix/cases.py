from numpy.random import Generator

from coursekit.authoring.cases import Group
from engine import multiclass
from exercises._shared.predictions import Predictions, ask, by_hand, generated, with_a_stray

REFERENCE = multiclass


def groups(random: Generator) -> list[Group]:
    alike = [int(random.integers(-50, 1000))] * int(random.integers(4, 12))
    problems: dict[str, list[Predictions]] = {
        "counts": [by_hand(), *(generated(random, range(k), 8 * k) for k in (2, 4, 5))],
        # A set of small integers often looks sorted. One with 33 in it does not.
        "gaps": [
            by_hand(1, 2, 3),
            by_hand(7, 3, 10),
            by_hand(7, 3, 33),
            generated(random, [2, 5, 8, 16], 20),
        ],
        "labels": [
            by_hand("dog", "cat", "owl"),
            by_hand(1, -1, 0),
            generated(random, ["virginica", "setosa", "versicolor"], 12),
            generated(random, range(-1, 11), 80),
        ],
        "never-predicted": [
            ([0, 1, 2, 0], [0, 2, 2, 2]),
            ([5, 3, 8, 5, 3], [3, 3, 3, 3, 3]),
            with_a_stray(random, true=True, predicted=False),
        ],
        "never-true": [
            ([0, 2, 2, 0], [0, 1, 2, 2]),
            ([0, 0, 1, 1, 0], [0, 2, 0, 2, 2]),
            (["cat", "cat", "dog", "cat", "dog"], ["cat", "ant", "dog", "zebra", "cat"]),
            with_a_stray(random, true=True, predicted=True),
        ],
        "one-class": [([0, 0, 0], [0, 0, 0]), ([4], [4]), (alike, alike)],
    }
    return [
        Group(name, [ask("confusion_matrix(y_true, y_pred)", problem) for problem in group])
        for name, group in problems.items()
    ]
