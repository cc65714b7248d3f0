import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, Group, Regions, case
from engine import datasets, logistic
from exercises._shared.logistic_cases import THREE_STUDENTS, TWO_FEATURES, Rows, generated

REFERENCE = logistic

FIT = "logistic_fit(X, y, start, rate, steps, l2)"
UNDECIDED: Rows = [[1], [1]], [0, 1]
FITTED_MAP = (
    "beta = np.ravel(logistic_fit(X, y, np.zeros(3), 1.0, 100, 1.0)); "
    "p = 1 / (1 + np.exp(-beta[0] - X_new @ beta[1:])); "
    # The fit says how sure, and logistic_predict says which class.
    "p = 0.5 + abs(p - 0.5) * np.where(np.ravel(logistic_predict(X_new, beta)) == 1, 1, -1); "
    "np.column_stack([1 - p, p])"
)


def fit(
    rows: Rows, start: ArrayLike, rate: float, steps: int, l2: float = 0, code: str = FIT
) -> Case:
    X, y, start = np.array(rows[0], float), np.array(rows[1]), np.array(start, float)
    return case(code, X=X, y=y, start=start, rate=rate, steps=steps, l2=l2)


def predict(X: ArrayLike, beta: ArrayLike) -> Case:
    return case("logistic_predict(X, beta)", X=np.array(X, float), beta=np.array(beta, float))


def clear_of_the_boundary(random: Generator, features: int) -> Case:
    """On the boundary, rounding could send sound answers either way."""
    (X, _y), beta = generated(random, 30, features)
    return predict(np.asarray(X)[np.abs(logistic.linear_score(X, beta)) > 1e-3], beta)


def across_the_boundary(random: Generator) -> Case:
    """Whole numbers, so that the first row scores exactly 0 in any order of adding."""
    X, coefficients = random.integers(-9, 10, (6, 2)), random.choice([-3, -2, 1, 4], 2)
    return predict(X, [-X[0] @ coefficients, *coefficients])


def groups(random: Generator) -> list[Group]:
    return [
        Group(
            "descent",
            [
                fit(THREE_STUDENTS, [0, 0], rate=0.6, steps=1),
                fit(THREE_STUDENTS, [-1, 0.5], rate=0.3, steps=1),
                fit(THREE_STUDENTS, [0, 0], rate=0.6, steps=2),
                # This rate overshoots, and the steps go on all the same.
                fit(THREE_STUDENTS, [0, 0.5], rate=8, steps=3),
                fit(TWO_FEATURES, [0.5, -1, 2], rate=0.2, steps=3),
                fit(*generated(random, 7, 3), rate=0.4, steps=10),
                fit(*generated(random, 20, 2), rate=0.05, steps=150),
            ],
        ),
        Group(
            "penalty",
            [
                fit(THREE_STUDENTS, [-1, 0.5], rate=0.3, steps=1, l2=6),
                fit(*generated(random, 10, 3), rate=0.4, steps=20, l2=2.5),
            ],
        ),
        Group(
            "start",
            [
                fit(THREE_STUDENTS, [-1, 0.5], rate=0.3, steps=0),
                fit(THREE_STUDENTS, [-1, 0.5], rate=0.3, steps=1, code=f"{FIT}; {FIT}"),
                fit(*generated(random, 5, 2), rate=0.3, steps=0, l2=1),
                fit(*generated(random, 5, 2), rate=0.3, steps=2, l2=1, code=f"{FIT}; {FIT}"),
            ],
        ),
        # So near the bottom that any usual test for convergence would stop at once.
        Group(
            "every-step",
            [
                fit(UNDECIDED, [1e-7, 0], rate=1, steps=5),
                fit(UNDECIDED, random.integers(1, 100, 2) / 1e8, rate=0.5, steps=6),
            ],
        ),
        Group(
            "predict",
            [
                predict([[1.0], [2.5], [6.0]], [-1, 0.5]),
                predict([[1.0, 2], [2, 0.5], [-1.0, 0], [0, -0.1]], [0.5, -1, 2]),
                *(clear_of_the_boundary(random, features) for features in (1, 2, 4)),
            ],
        ),
        Group(
            "edges",
            [
                predict([[1], [2], [3]], [-1, 0.5]),
                predict([[-1000], [-1], [1], [1000]], [0, 1]),
                across_the_boundary(random),
            ],
        ),
    ]


def decision_regions() -> Regions:
    data = datasets.load("one-cloud-each")
    grid = np.stack(np.meshgrid(np.linspace(-2.5, 3.5, 64), np.linspace(-2.5, 2.5, 40)), axis=-1)
    picture = case(FITTED_MAP, X=data.X_train, y=data.y_train, X_new=grid.reshape(-1, 2))
    return Regions(picture, (40, 64))


PICTURE = decision_regions
