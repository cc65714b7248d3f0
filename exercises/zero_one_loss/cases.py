import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, Group, case
from engine import losses

REFERENCE = losses


def ask(y_true: ArrayLike, y_pred: ArrayLike) -> Case:
    return case("zero_one_loss(y_true, y_pred)", y_true=np.array(y_true), y_pred=np.array(y_pred))


def groups(random: Generator) -> list[Group]:
    def generated(classes: ArrayLike, rows: int) -> Case:
        y_true, guesses = random.choice(np.array(classes), (2, rows))
        return ask(y_true, np.where(random.random(rows) < 0.4, y_true, guesses))

    return [
        Group(
            "two-classes",
            [
                ask([0, 1, 1, 0, 1], [0, 0, 1, 1, 0]),
                ask([1, 0, 0, 1, 0], [0, 0, 0, 1, 0]),
                ask([1, 0, 0, 1, 1], [1, 0, 0, 1, 1]),
                ask([1, 0, 0, 1, 0], [0, 1, 1, 0, 1]),
                ask([0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1]),
                *(generated([0, 1], rows) for rows in (7, 13, 41)),
            ],
        ),
        Group(
            "many-classes",
            [
                ask([7, 3, 2], [1, 3, 2]),
                ask([0, 1, 2, 2], [2, 2, 2, 0]),
                ask([-1, 1, 1], [1, 1, 1]),
                ask([4], [9]),
                ask([4], [4]),
                *(generated(range(classes), 23) for classes in (3, 10)),
            ],
        ),
        Group(
            "names",
            [
                ask(["spam", "ham", "ham"], ["spam", "spam", "ham"]),
                ask(["cat", "cats", "cow", "cat"], ["cats", "cats", "cat", "cat"]),
                generated(["setosa", "versicolor", "virginica"], 11),
            ],
        ),
    ]
