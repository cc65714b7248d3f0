from numpy.random import Generator

from coursekit.authoring.cases import Case, Group, case


def ask(log_a: float, log_b: float) -> Case:
    return case("ratio_from_logs(log_a, log_b)", log_a=log_a, log_b=log_b)


def groups(random: Generator) -> list[Group]:
    def near(centre: int) -> Case:
        return ask(*random.uniform(centre - 4, centre + 4, 2).round(2).tolist())

    return [
        Group("ordinary", [ask(-1, -3), ask(-2, 1.5), near(-5), near(0)]),
        Group("low", [ask(-921, -920), near(-800), near(-990)]),
    ]
