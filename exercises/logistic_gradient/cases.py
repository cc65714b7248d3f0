import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, Group, case
from engine import logistic
from exercises._shared.logistic_cases import THREE_STUDENTS, TWO_FEATURES, Rows, generated

REFERENCE = logistic

CALL = "logistic_gradient(X, y, beta, l2)"
TWICE = f"{CALL}; {CALL}"


def ask(rows: Rows, beta: ArrayLike, l2: float = 0, code: str = CALL) -> Case:
    X, y = rows
    return case(code, X=np.array(X, float), y=np.array(y), beta=np.array(beta, float), l2=l2)


def groups(random: Generator) -> list[Group]:
    shapes = ((5, 1), (7, 3), (4, 6), (40, 4))
    return [
        Group(
            "log-loss",
            [
                ask(THREE_STUDENTS, [0, 0]),
                ask(THREE_STUDENTS, [-1, 0.5]),
                ask(TWO_FEATURES, [0.5, -1, 2]),
                *(ask(*generated(random, *shape)) for shape in shapes),
            ],
        ),
        Group(
            "penalty",
            [
                ask(THREE_STUDENTS, [-1, 0.5], l2=6),
                ask(TWO_FEATURES, [0.5, -1, 2], l2=3),
                *(ask(*generated(random, *shape), l2=0.5 + shape[1]) for shape in shapes),
            ],
        ),
        Group(
            "untouched",
            [
                ask(THREE_STUDENTS, [-1, 0.5], l2=6, code=TWICE),
                ask(*generated(random, 6, 2), l2=1.5, code=TWICE),
                ask(*generated(random, 5, 3), code=TWICE),
            ],
        ),
    ]
