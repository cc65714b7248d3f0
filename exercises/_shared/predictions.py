"""True and predicted labels, for the exercises on K classes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, case

Predictions = tuple[ArrayLike, ArrayLike]


def ask(code: str, predictions: Predictions) -> Case:
    y_true, y_pred = map(np.array, predictions)
    return case(code, y_true=y_true, y_pred=y_pred)


def by_hand(a: Any = 0, b: Any = 1, c: Any = 2) -> Predictions:
    """Lopsided, and with the classes first seen out of order."""
    return [b, a, a, c, a, b, a], [b, a, b, c, a, c, b]


def generated(random: Generator, classes: Sequence[Any], rows: int) -> Predictions:
    """Classes of unequal size, each predicted rightly at least once."""
    shares = random.dirichlet(np.full(len(classes), 2))
    y_true = random.choice(classes, rows, p=shares)
    y_pred = np.where(random.random(rows) < 0.4, y_true, random.choice(classes, rows))
    order = random.permutation(rows + len(classes))
    return np.append(y_true, classes)[order], np.append(y_pred, classes)[order]


def with_a_stray(random: Generator, *, true: bool, predicted: bool) -> Predictions:
    """With a class that is only ever true, one that is only ever predicted, or one of each."""
    only_true, only_predicted, *classes = random.permutation(5).tolist()
    y_true, y_pred = map(np.array, generated(random, classes, 10))
    if true:
        y_true, y_pred = np.append(y_true, only_true), np.append(y_pred, classes[0])
    if predicted:
        y_true, y_pred = np.append(y_true, classes[1]), np.append(y_pred, only_predicted)
    return y_true, y_pred
