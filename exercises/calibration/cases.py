import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, Curve, Group, case
from engine import calibration

REFERENCE = calibration

CURVE = "reliability_curve(y_true, p, bins)"
TERMS = "brier_decomposition(y_true, p, bins)"

Problem = tuple[ArrayLike, ArrayLike, int]
TWO_BINS: Problem = [1, 0, 1, 0, 1, 0, 0], [0.9, 0.2, 0.4, 0.6, 0.9, 0.45, 0.15], 2
THREE_BINS: Problem = [0, 1, 1, 0, 1, 0, 1], [0.3, 0.6, 0.2, 0.4, 0.7, 0.25, 0.8], 3
WITH_GAPS: Problem = [0, 1, 0, 1], [0.1, 0.9, 0.2, 0.2], 4
# Halves and quarters are exact in binary, so every sound way of binning agrees on these edges.
ON_THE_MIDDLE: Problem = [0, 1, 1], [0.2, 0.5, 0.9], 2
ON_QUARTERS: Problem = [0, 1, 0, 1, 1, 0], [0.1, 0.25, 0.4, 0.75, 0.9, 0.6], 4
WITH_ONE: Problem = [0, 0, 1], [0.2, 0.6, 1.0], 2
WITH_BOTH_ENDS: Problem = [0, 1, 1, 0, 1], [0.0, 0.2, 1.0, 0.8, 0.6], 2


def ask(code: str, problem: Problem) -> Case:
    y_true, p, bins = problem
    return case(code, y_true=np.array(y_true), p=np.array(p, float), bins=bins)


def generated(random: Generator, bins: int, empty: int = 0) -> Problem:
    """Bins of unequal size, with no forecast near an edge."""
    used = random.choice(bins, bins - empty, replace=False)
    index = random.permutation(used.repeat(random.integers(2, 8, len(used))))
    p = ((index + random.uniform(0.05, 0.95, len(index))) / bins).round(4)
    return (random.uniform(size=len(p)) < 0.2 + 0.6 * p).astype(int), p, bins


def with_exactly(random: Generator, forecasts: list[float], bins: int) -> Problem:
    """These forecasts, among generated ones."""
    y_true, p, _ = generated(random, bins)
    return np.append(y_true, random.integers(2, size=len(forecasts))), np.append(p, forecasts), bins


def groups(random: Generator) -> list[Group]:
    full = [TWO_BINS, THREE_BINS, *(generated(random, bins) for bins in (4, 5, 10))]
    gaps = [WITH_GAPS, generated(random, 5, empty=2), generated(random, 12, empty=5)]
    edges = [ON_THE_MIDDLE, ON_QUARTERS, with_exactly(random, [0.25, 0.5, 0.75], 4)]
    ends = [WITH_ONE, WITH_BOTH_ENDS, with_exactly(random, [0, 1], 3)]
    return [
        Group("curve", [ask(CURVE, problem) for problem in full]),
        Group("empty", [ask(CURVE, problem) for problem in gaps]),
        Group("edges", [ask(CURVE, problem) for problem in edges]),
        Group("ends", [ask(CURVE, problem) for problem in ends]),
        Group("decomposition", [ask(TERMS, problem) for problem in full + gaps + edges + ends]),
    ]


def overconfident_forecaster() -> Curve:
    random = np.random.default_rng(0)
    p = random.uniform(size=2000)
    y_true = (random.uniform(size=len(p)) < 0.2 + 0.6 * p).astype(int)
    return Curve(ask(f"{CURVE}[:2]", (y_true, p, 10)), x_label="p", y_label="f")


PICTURE = overconfident_forecaster
