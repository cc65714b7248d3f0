from numpy.random import Generator

from coursekit.authoring.cases import Case, Group, case


def ask(x: float, h: float) -> Case:
    return case("slope(x, h)", x=x, h=h)


def groups(random: Generator) -> list[Group]:
    drawn = [ask(round(random.uniform(-4, 4), 2), h) for h in (0.5, 0.25, 0.125)]
    return [Group("slopes", [ask(1, 2), *drawn])]
