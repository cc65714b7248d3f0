import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, Curve, Group, case
from engine import bayes

REFERENCE = bayes

CALL = "normalise_logs(log_scores)"


def ask(log_scores: ArrayLike, code: str = CALL) -> Case:
    return case(code, log_scores=np.array(log_scores, float))


def groups(random: Generator) -> list[Group]:
    def generated(cases: int, classes: int, level: ArrayLike = 0) -> Case:
        return ask(random.uniform(-6, -0.1, (cases, classes)).round(1) + np.asarray(level))

    return [
        Group(
            "ordinary",
            [
                ask([[-3, -1]]),
                ask([[-1, -2], [-5, -3]]),
                ask([[-2, -1, -4], [-3, -3, -3]]),
                *(generated(*shape) for shape in ((3, 2), (4, 4), (5, 3))),
            ],
        ),
        Group(
            "extreme",
            [
                ask([[-1000, -1002]]),
                ask([[998, 999]]),
                generated(3, 2, level=-800),
                generated(2, 4, level=-99_990),
            ],
        ),
        Group(
            "far-apart",
            [
                ask([[-1, -3], [-2000, -2001]]),
                # The far class takes each position, so no fixed column can serve as the shift.
                ask([[-5000, -1, -2]]),
                ask([[-1, -2, -5000]]),
                # Here the smallest value overflows as a shift, and the mean does not.
                ask([[-1, -1000, -2]]),
                generated(3, 3, level=[[-9000], [900], [-3000]]),
            ],
        ),
        Group(
            "impossible",
            [
                ask([[-np.inf, -3]]),
                ask([[-901, -np.inf, -900], [-1, -2, -np.inf]]),
                generated(3, 3, level=np.diag([-np.inf] * 3)),
            ],
        ),
    ]


def rising_log_score() -> Curve:
    """One class is held at -1000, while the other passes it."""
    gap = np.linspace(-6, 6, 100)
    log_scores = np.column_stack([np.zeros_like(gap), gap]) - 1000
    return Curve(ask(log_scores, f"np.array({CALL})[:, 1]"), gap.tolist(), "s₁ − s₀", "P")


PICTURE = rising_log_score
