from numpy.random import Generator

from coursekit.authoring.cases import Case, Group, case


def ask(both: int, only_a: int, only_b: int, neither: int) -> Case:
    code = "a_given_b(both, only_a, only_b, neither)"
    return case(code, both=both, only_a=only_a, only_b=only_b, neither=neither)


def groups(random: Generator) -> list[Group]:
    drawn = [ask(*counts) for counts in random.integers(10, 200, (4, 4)).tolist()]
    return [Group("tables", [ask(3, 2, 7, 8), *drawn])]
