"""Cases for a function of one table of positive numbers."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, Group, case


def table_groups(random: Generator, function: str, parameter: str) -> list[Group]:
    """Square tables come first: there a wrong axis gives wrong numbers, and not an error."""

    def ask(table: ArrayLike, dtype: type = float) -> Case:
        return case(f"{function}({parameter})", **{parameter: np.array(table, dtype=dtype)})

    def drawn(*shapes: tuple[int, int]) -> list[Case]:
        return [ask(random.integers(1, 30, shape)) for shape in shapes]

    return [
        Group("square", [ask([[1, 3], [2, 8]]), *drawn((3, 3), (4, 4))]),
        Group("any-shape", [ask([[1, 2, 5], [3, 6, 7]]), *drawn((5, 2), (1, 4), (3, 1))]),
        Group("integers", [ask([[1, 2], [4, 7]], int), ask(random.integers(1, 30, (3, 2)), int)]),
    ]
