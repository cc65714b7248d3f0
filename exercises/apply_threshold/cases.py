import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, Curve, Group, case
from coursekit.i18n import translator
from engine import metrics

_ = translator(__file__)

REFERENCE = metrics


def cut(scores: ArrayLike, threshold: float) -> Case:
    return case("apply_threshold(scores, threshold)", scores=np.array(scores), threshold=threshold)


def cut_twice(scores: ArrayLike, first: float, second: float) -> Case:
    code = "apply_threshold(scores, first); apply_threshold(scores, second)"
    return case(code, scores=np.array(scores), first=first, second=second)


def groups(random: Generator) -> list[Group]:
    def off_the_line() -> ArrayLike:
        """Scores are odd hundredths, and thresholds even ones."""
        return (2 * random.integers(50, size=20) + 1) / 100

    def clear_cut() -> Case:
        return cut(off_the_line(), int(random.integers(1, 10)) / 10)

    def on_a_score() -> Case:
        scores = random.integers(1, 10, size=12) / 10
        return cut(scores, float(random.choice(scores)))

    return [
        Group(
            "decisions",
            [
                cut([0.8, 0.1, 0.4, 0.2], 0.3),
                cut([0.6, 0.9, 0.2, 0.7], 0.75),
                *(clear_cut() for _ in range(5)),
            ],
        ),
        Group(
            "on-the-line",
            [
                cut([0.7, 0.3, 0.1], 0.3),
                cut([0.5, 0.499999, 0.500001], 0.5),
                cut([1.0, 0.0, 0.9], 1),
                *(on_a_score() for _ in range(3)),
            ],
        ),
        Group(
            "scores-kept",
            [
                cut_twice([0.8, 0.1, 0.4], 0.3, 0.6),
                cut_twice([0.8, 0.1, 0.4], 0.6, 0.3),
                cut_twice(off_the_line(), 0.2, 0.7),
            ],
        ),
        Group(
            "any-scale",
            [
                cut([2.5, -1.0, 1.2], 2),
                cut([-0.5, -3.0, 0.4], -1),
                cut([0.0, -0.2, 0.3], 0),
                cut([0.9, 0.2, 1.0], 1.5),
                cut([3e-12, 1e-12, 5e-12, 0.0], 2e-12),
                cut(random.normal(scale=3, size=20).round(1), -1.25),
            ],
        ),
    ]


def the_step() -> Curve:
    scores = np.arange(101) / 100
    return Curve(cut(scores, 0.3), scores.tolist(), _("score"), _("decision"))


PICTURE = the_step
