from numpy.random import Generator

from coursekit.authoring.cases import Case, Group, case


def ask(x: float, rate: float, steps: int) -> Case:
    return case("descend(x, rate, steps)", x=x, rate=rate, steps=steps)


def groups(random: Generator) -> list[Group]:
    def drawn(steps: int) -> Case:
        return ask(round(random.uniform(-9, 2), 2), round(random.uniform(0.05, 0.2), 2), steps)

    return [
        Group("one-step", [ask(8, 0.1, 1), drawn(1), drawn(1)]),
        Group("many-steps", [ask(7, 0.25, 3), drawn(4), drawn(9), ask(3.5, 0.001, 4)]),
    ]
