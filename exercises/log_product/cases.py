from numpy.random import Generator

from coursekit.authoring.cases import Case, Group, case


def ask(numbers: list[float]) -> Case:
    return case("log_product(numbers)", numbers=numbers)


def groups(random: Generator) -> list[Group]:
    few, many = (random.uniform(0.01, top, n).round(2).tolist() for top, n in [(3, 5), (0.2, 500)])
    return [
        Group("few", [ask([0.5, 0.2]), ask([4.0, 0.1, 0.7, 0.1]), ask([0.3]), ask(few)]),
        Group("tiny", [ask([1e-200, 1e-200]), ask(many)]),
    ]
