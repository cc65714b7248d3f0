from numpy.random import Generator

from coursekit.authoring.cases import Case, Group, case
from engine import validation

REFERENCE = validation


def ask(n: int, k: int) -> Case:
    return case("k_fold(n, k)", n=int(n), k=int(k))


def groups(random: Generator) -> list[Group]:
    shapes = list(zip(random.integers(3, 11, 4), random.integers(2, 9, 4), strict=True))
    equal = [ask(k * size, k) for k, size in shapes]
    spare = [ask(k * size + random.integers(1, k), k) for k, size in shapes]
    return [
        Group("equal-folds", [ask(6, 3), ask(6, 2), ask(12, 4), *equal]),
        Group("spare-rows", [ask(8, 3), ask(5, 2), ask(7, 3), ask(10, 4), *spare]),
        Group("one-out", [ask(3, 3), ask(2, 2), *(ask(n, n) for n in random.integers(4, 30, 3))]),
    ]
