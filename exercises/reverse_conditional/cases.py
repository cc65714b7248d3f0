from numpy.random import Generator

from coursekit.authoring.cases import Case, Group, case


def ask(p_a: float, b_if_a: float, b_if_not: float) -> Case:
    return case("reverse(p_a, b_if_a, b_if_not)", p_a=p_a, b_if_a=b_if_a, b_if_not=b_if_not)


def groups(random: Generator) -> list[Group]:
    drawn = [ask(*given) for given in random.uniform(0.01, 0.99, (4, 3)).round(2).tolist()]
    return [Group("probabilities", [ask(0.2, 0.6, 0.1), *drawn])]
