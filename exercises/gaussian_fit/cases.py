from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, Group, Tolerance
from engine import naive_bayes

REFERENCE = naive_bayes

# One part at a time, so that a verdict shows only the part that is wrong. The two tables share
# a subject, np.array, so that right means count as evidence when the variances are diagnosed.
PRIORS, MEANS, VARIANCES = "priors", "np.array(means)", "np.array(variances)"
# A tolerance that is relative to 1e9 would hide the last digits of the means themselves.
GAPS = "np.array(means) - X[0]"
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
    three: Table = [[9], [1], [4], [3], [6], [8]], [2, 0, 1, 0, 1, 0]
    ordinary = [
        by_hand(),
        by_hand(1, 0),
        three,
        *(generated(random, range(k), d) for k, d in sizes),
    ]
    labelled = [
        by_hand(7, 3),
        by_hand(1, 8),
        by_hand("spam", "ham"),
        generated(random, [10, -4, 2], features=2),
    ]
    no_spread: Table = [[1, 4], [3, 4], [8, 5]], [0, 0, 1]
    large: Table = 1e9 + np.array([[0], [1], [2], [4], [6]]), [0, 0, 0, 1, 1]
    X, y = map(np.array, generated(random, range(2), features=2))
    lone_row: Table = np.vstack([X, X[0] + 1]), np.append(y, 2)
    timestamps: Table = X + random.integers(10**8, 10**9), y
    cases = {
        "priors": [ask(PRIORS, table) for table in ordinary],
        "means": [ask(MEANS, table) for table in ordinary],
        "variances": [ask(VARIANCES, table) for table in ordinary],
        "labels": [ask(part, table) for table in labelled for part in (MEANS, VARIANCES, PRIORS)],
        "no-spread": [
            ask(part, table)
            for table in (no_spread, lone_row)
            for part in (VARIANCES, MEANS, PRIORS)
        ],
        "large": [ask(VARIANCES, large), ask(VARIANCES, timestamps), ask(GAPS, timestamps)],
    }
    return [Group(name, members, CLOSE) for name, members in cases.items()]
