from numpy.random import Generator

from coursekit.authoring.cases import Case, Curve, Group, case
from engine import scoring_rules

REFERENCE = scoring_rules

BRIER, LOG, KL = "expected_brier", "expected_log_loss", "kl_divergence"
BY_HAND = [(0.7, 0.6), (0.2, 0.9), (0.7, 0.7), (0.5, 0.99), (0.4, 0.0001), (0.3, 1e-9)]


def ask(function: str, q: float, p: float) -> Case:
    return case(f"{function}(q, p)", q=q, p=p)


def groups(random: Generator) -> list[Group]:
    def ordinary(function: str) -> list[Case]:
        generated = (random.integers(1, 100, (5, 2)) / 100).tolist()
        return [ask(function, q, p) for q, p in BY_HAND + generated]

    reports = 0.6, int(random.integers(50, 450)) / 1000
    return [
        Group("brier", ordinary(BRIER)),
        Group("log", ordinary(LOG)),
        Group("kl", ordinary(KL)),
        Group(
            "certain",
            [ask(name, q, p) for p in reports for name in (KL, LOG, BRIER) for q in (1.0, 0.0)],
        ),
    ]


def loss_of_every_report() -> Curve:
    reports = [percent / 100 for percent in range(1, 100)]
    curve = case("[expected_brier(0.7, p) for p in reports]", reports=reports)
    return Curve(curve, reports, "p", "Brier")


PICTURE = loss_of_every_report
