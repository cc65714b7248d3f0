from numpy.random import Generator

from coursekit.authoring.cases import Case, Group, case
from engine import odds_ratios

REFERENCE = odds_ratios


def coefficient(beta: float, delta: float) -> Case:
    return case("odds_ratio(beta, delta)", beta=beta, delta=delta)


def table(*cells: float) -> Case:
    names = ("exposed_yes", "exposed_no", "unexposed_yes", "unexposed_no")
    return Case(f"table_odds_ratio({', '.join(names)})", dict(zip(names, cells, strict=True)))


def groups(random: Generator) -> list[Group]:
    def beta() -> float:
        return round(random.uniform(0.05, 1.5) * float(random.choice([-1, 1])), 2)

    return [
        Group(
            "coefficient",
            [
                coefficient(0.5, 3),
                coefficient(0.5, 1),
                coefficient(-0.08, 10),
                *(coefficient(beta(), int(random.integers(2, 7))) for _ in range(5)),
            ],
        ),
        Group(
            "any-step",
            [
                coefficient(0.5, -2),
                coefficient(0.5, 0.5),
                coefficient(0.5, 0),
                coefficient(0.0, 3),
                *(coefficient(beta(), round(random.uniform(-4, 4), 1)) for _ in range(5)),
            ],
        ),
        Group(
            "table",
            [
                table(30, 20, 10, 70),
                table(1, 4, 3, 2),
                table(6, 3, 4, 2),
                *(
                    table(*(random.choice(90, size=4, replace=False) + 1).tolist())
                    for _ in range(6)
                ),
            ],
        ),
    ]
