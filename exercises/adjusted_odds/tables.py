"""Made-up students. Tutoring goes to those with low marks, and to the schools that do worst."""

from collections.abc import Sequence

import numpy as np

from coursekit.authoring.cases import Table
from engine.arrays import Floats
from engine.fitting.weighted import weighted_fit
from engine.logistic import sigmoid

ROWS = 4000
SCHOOLS = np.array(["east", "north", "south", "west"])
_ADVANTAGE = np.array([1.2, -0.8, 0.5, -0.9])
_MOST_LUCK = 0.15


def students(random: np.random.Generator, ratio: float) -> Table:
    """Drawn until the sample is a typical one, so that every sound interval holds the ratio."""
    while True:
        table = _sample(random, ratio)
        beta, error = fit(table, [table["mark"], *school_columns(table)])
        if abs(beta - np.log(ratio)) < _MOST_LUCK * error:
            return table


def school_columns(table: Table) -> list[Floats]:
    return [table["school"] == school for school in SCHOOLS[1:]]


def fit(table: Table, adjusted_for: Sequence[Floats]) -> tuple[float, float]:
    """The coefficient of tutoring, and its standard error."""
    X = np.column_stack([table["tutored"], *adjusted_for])
    beta, errors = weighted_fit(X, table["passed"], np.ones(len(X)))
    return beta[1], errors[1]


def _sample(random: np.random.Generator, ratio: float) -> Table:
    school = random.integers(len(SCHOOLS), size=ROWS)
    mark = random.normal(6, 1.3, ROWS).clip(0, 10).round(1)
    prospects = 0.55 * (mark - 6) + _ADVANTAGE[school]
    tutored = random.binomial(1, sigmoid(-0.3 - prospects))
    passed = random.binomial(1, sigmoid(prospects + np.log(ratio) * tutored))
    # Drawn last for convenience. It tells of passing, and carries much of the effect of tutoring.
    homework = random.normal(4 + 1.2 * tutored + 0.9 * passed, 1).clip(0).round(1)
    return Table(
        school=SCHOOLS[school], mark=mark, tutored=tutored, homework=homework, passed=passed
    )


RATIO = 2
TABLES = {"students": students(np.random.default_rng(5), RATIO)}
