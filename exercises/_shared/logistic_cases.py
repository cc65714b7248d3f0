"""Rows for the exercises that train a logistic regression."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

Rows = tuple[ArrayLike, ArrayLike]
THREE_STUDENTS: Rows = [[1], [2], [4]], [0, 1, 1]
TWO_FEATURES: Rows = [[1, 2], [0, -1], [3, 1], [-2, 1]], [1, 0, 0, 0]


def generated(random: Generator, size: int, features: int) -> tuple[Rows, ArrayLike]:
    """Unequal classes, and a beta with no zero in it to hide a term."""
    X = random.uniform(-2, 2, (size, features)).round(1)
    y = random.permutation(np.arange(size) % 3 == 0).astype(int)
    beta = random.uniform(0.2, 1, 1 + features).round(1) * random.choice([-1, 1], 1 + features)
    return (X, y), beta
