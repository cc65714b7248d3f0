import numpy as np
from numpy.random import Generator

from coursekit.authoring.cases import Case, Group, case


def ask(table: object) -> Case:
    return case("row_shares(S)", S=np.array(table, dtype=float))


def groups(random: Generator) -> list[Group]:
    def drawn(*shapes: tuple[int, int]) -> list[Case]:
        return [ask(random.integers(1, 30, shape)) for shape in shapes]

    return [
        Group("square", [ask([[1, 3], [2, 8]]), *drawn((3, 3), (4, 4))]),
        Group("any-shape", [ask([[1, 2, 5], [3, 6, 7]]), *drawn((5, 2), (1, 4), (3, 1))]),
    ]
