import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, Curve, Group, case
from coursekit.i18n import translator
from engine import curves, thresholds

_ = translator(__file__)

REFERENCE = thresholds


def search(y_true: ArrayLike, scores: ArrayLike, cost_fp: float, cost_fn: float) -> Case:
    return case(
        "best_threshold(y_true, scores, cost_fp, cost_fn)",
        y_true=np.array(y_true),
        scores=np.array(scores),
        cost_fp=cost_fp,
        cost_fn=cost_fn,
    )


def with_one_answer(random: Generator, scores: ArrayLike) -> Case:
    """Labels and costs for which one threshold is cheapest, and it is at neither end."""
    scores = np.asarray(scores)
    ranks = scores.argsort(kind="stable").argsort()
    candidates = curves.candidates(scores)
    while True:
        y_true = (random.random(len(scores)) < 0.1 + 0.7 * ranks / len(ranks)).astype(np.int64)
        cost_fp, cost_fn = random.choice(np.arange(1, 8), size=2, replace=False).tolist()
        costs = thresholds.total_costs(y_true, scores, candidates, cost_fp, cost_fn)
        cheapest = np.flatnonzero(costs == costs.min())
        if len(cheapest) == 1 and 0 < cheapest[0] < len(candidates) - 1:
            return search(y_true, scores, cost_fp, cost_fn)


def as_a_choice(threshold: float) -> tuple[bool, float]:
    """Infinity is a candidate here, so a wrong one must not be reported as an overflow."""
    flags_nobody = threshold == np.inf
    return flags_nobody, 0 if flags_nobody else float(threshold)


def groups(random: Generator) -> list[Group]:
    def distinct() -> ArrayLike:
        """Halfway between hundredths, so that rounding cannot decide what a grid flags."""
        return (2 * random.choice(100, size=25, replace=False) + 1) / 200

    def rescored(y_true: list[int], cost_fp: int, cost_fn: int) -> Case:
        """These labels from the lowest score to the highest, with the rows shuffled."""
        scores = np.sort(np.asarray(distinct())[: len(y_true)])
        order = random.permutation(len(y_true))
        return search(np.array(y_true)[order], scores[order], cost_fp, cost_fn)

    searches = {
        "cheapest": [
            search([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.8], 3, 1),
            search([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.8], 2, 5),
            search([1, 0, 0, 1, 0, 0], [0.9, 0.2, 0.6, 0.3, 0.5, 0.1], 2, 3),
            *(with_one_answer(random, distinct()) for _ in range(8)),
        ],
        "all-or-nobody": [
            search([1, 0, 1], [0.2, 0.4, 0.9], 1, 3),
            search([0, 1, 0], [0.2, 0.4, 0.9], 3, 1),
            search([1, 1, 1], [0.6, 0.3, 0.8], 2, 1),
            search([0, 0, 0], [0.6, 0.3, 0.8], 1, 2),
            rescored([1, 0, 1, 0, 1], 1, 3),
            rescored([0, 1, 0, 1, 0], 3, 1),
        ],
        "tied-costs": [
            search([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.8], 2, 2),
            search([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.1], 2, 2),
            search([0, 0, 1, 0], [0.6, 0.1, 0.4, 0.9], 1, 2),
            rescored([0, 1, 0, 0, 1, 0, 0, 1], 1, 2),
        ],
        "repeated-scores": [
            search([0, 0, 1, 1], [0.2, 0.5, 0.5, 0.8], 3, 1),
            search([1, 1, 0, 0], [0.8, 0.5, 0.5, 0.2], 3, 1),
            search([0, 1, 0, 1], [0.2, 0.5, 0.5, 0.8], 1, 3),
            *(with_one_answer(random, random.permutation(24) % 6 / 5) for _ in range(4)),
        ],
        "any-scale": [
            search([0, 1, 0, 1], [-3.0, -1.5, 0.5, 2.0], 1, 2),
            search([0, 1, 0, 1], [-3.0, 1.5, 2.5, 4.0], 2, 1),
            search([0, 0, 1, 1], [0.5001, 0.5002, 0.5003, 0.5004], 1, 2),
            search([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.8], 5_000_000, 2_000_000),
            search([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.8], 0.5, 0.25),
            search([0, 0, 1, 1, 1], [-0.5, 0.25, 0.250000000001, 0.7, 0.9], 3, 1),
            with_one_answer(random, (random.choice(200, size=12, replace=False) - 150) / 4),
        ],
    }
    return [Group(name, cases, canonical=as_a_choice) for name, cases in searches.items()]


def as_misses_get_dearer() -> Curve:
    random = np.random.default_rng(0)
    scores = random.random(80).round(3)
    y_true = (random.random(80) < scores).astype(np.int64)
    prices = list(range(1, 21))
    code = "[best_threshold(y_true, scores, 4, cost_fn) for cost_fn in prices]"
    return Curve(
        case(code, y_true=y_true, scores=scores, prices=prices), prices, "cost_fn", _("threshold")
    )


PICTURE = as_misses_get_dearer
