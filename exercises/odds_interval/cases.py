from numpy.random import Generator

from coursekit.authoring.cases import Case, Group, Tolerance, case
from engine import odds_ratios

REFERENCE = odds_ratios
# Both 1.96 and the exact 1.95996... are right.
EITHER_Z = Tolerance(2e-4, 0)


def coefficient(beta: float, standard_error: float, delta: float) -> Case:
    call = "odds_ratio_interval(beta, standard_error, delta)"
    return case(call, beta=beta, standard_error=standard_error, delta=delta)


def table(a: int, b: int, c: int, d: int) -> Case:
    call = "table_interval(exposed_yes, exposed_no, unexposed_yes, unexposed_no)"
    return case(call, exposed_yes=a, exposed_no=b, unexposed_yes=c, unexposed_no=d)


def groups(random: Generator) -> list[Group]:
    def drawn(*deltas: float) -> list[Case]:
        return [
            coefficient(round(random.uniform(-1, 1), 2), round(random.uniform(0.1, 0.5), 2), delta)
            for delta in deltas
        ]

    tables = [table(*random.integers(2, 90, 4).tolist()) for _ in range(5)]
    cases = {
        "one-unit": [coefficient(0.5, 0.2, 1), coefficient(-0.4, 0.3, 1), *drawn(1, 1, 1)],
        "any-step": [coefficient(0.5, 0.2, 3), coefficient(-0.08, 0.02, 10), *drawn(2, 0.5, 0)],
        "step-down": [coefficient(0.5, 0.2, -1), *drawn(-2, -0.5, -3)],
        "table": [table(30, 20, 10, 70), table(1, 4, 3, 2), *tables],
    }
    return [Group(name, group, EITHER_Z) for name, group in cases.items()]
