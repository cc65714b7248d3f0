from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Group
from coursekit.compare import Tolerance
from coursekit.sandbox.case import Case
from engine import naive_bayes

REFERENCE = naive_bayes
SOLUTION = (naive_bayes.gaussian_fit,)

# One part at a time, so that a verdict shows only the part that is wrong. The two tables share
# a subject, np.array, so that right means count as evidence when the variances are diagnosed.
PRIORS, MEANS, VARIANCES = "priors", "np.array(means)", "np.array(variances)"
# Wide enough to forgive the smoothing that the next exercise asks for.
CLOSE = Tolerance(relative=1e-6, absolute=1e-6)

Table = tuple[ArrayLike, ArrayLike]


def ask(part: str, table: Table) -> Case:
    X, y = table
    code = f"priors, means, variances = gaussian_fit(X, y); {part}"
    return Case(code, {"X": np.array(X, float), "y": np.array(y)})


def by_hand(first: Any = 0, second: Any = 1) -> Table:
    return [[1, 0], [2, 6], [6, 9], [7, 1], [11, 7]], [first] * 3 + [second] * 2


def generated(random: Generator, labels: Sequence[Any], features: int) -> Table:
    """Classes of unequal size, shuffled."""
    y = random.permutation(np.repeat(labels, random.permutation(len(labels)) + 3))
    return random.integers(-9, 10, (len(y), features)) / 2, y


def groups(random: Generator) -> list[Group]:
    sizes = ((2, 3), (3, 1), (4, 2))
    ordinary = [by_hand(), by_hand(1, 0), *(generated(random, range(k), d) for k, d in sizes)]
    labelled = [
        by_hand(7, 3),
        by_hand(1, 8),
        by_hand("spam", "ham"),
        generated(random, [10, -4, 2], features=2),
    ]
    no_spread: Table = [[1, 4], [3, 4], [8, 5]], [0, 0, 1]
    large: Table = 1e9 + np.array([[0], [1], [2], [4], [6]]), [0, 0, 0, 1, 1]
    cases = {
        "priors": [ask(PRIORS, table) for table in ordinary],
        "means": [ask(MEANS, table) for table in ordinary],
        "variances": [ask(VARIANCES, table) for table in ordinary],
        "labels": [ask(part, table) for table in labelled for part in (MEANS, VARIANCES, PRIORS)],
        "no-spread": [ask(VARIANCES, no_spread), ask(MEANS, no_spread)],
        "large": [ask(VARIANCES, large)],
    }
    return [Group(name, members, CLOSE) for name, members in cases.items()]
