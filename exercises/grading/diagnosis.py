"""Names a mistake by its behaviour: the answer gives what a known-wrong variant gives."""

import math
import re
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from exercises.grading.compare import is_number, leaves
from exercises.grading.reference import Reference, Trial
from exercises.grading.spec import Mistake
from exercises.sandbox.job import Result

Explanation = tuple[Mistake, ...]
"""Mistakes that, made together, reproduce the answer."""

MOST_AT_ONCE = 2


def diagnose(
    reference: Reference, results: Sequence[Result], first_failure: Trial
) -> list[Explanation]:
    """Every simplest explanation that fits. More than one means that they cannot be told apart.

    An explanation must match the failing function on every case up to the end of the first
    failing group. Later groups only narrow the choice, since wrong code meets edge cases in its
    own ways. Other functions are no evidence: the answer may not build them as the engine does.
    """
    group = first_failure.group
    seen = [
        (trial, result)
        for trial, result in zip(reference.trials, results, strict=False)
        if trial.case.subject == first_failure.case.subject
    ]
    last = max(index for index, (trial, _) in enumerate(seen) if trial.group is group)
    # The failing case goes first because it rules out nearly every candidate.
    required = sorted(seen[: last + 1], key=lambda pair: pair[0] is not first_failure)
    later = [(trial, result) for trial, result in seen[last + 1 :] if not result.fault]
    if _is_constant([result for _, result in seen]):
        return []

    for size in range(1, MOST_AT_ONCE + 1):
        fitting = [
            mistakes
            for mistakes in combinations(reference.mistakes, size)
            if _reproduces(reference, mistakes, required)
        ]
        if fitting:
            return [found for found in fitting if _reproduces(reference, found, later)] or fitting
    return []


def _is_constant(results: Sequence[Result]) -> bool:
    """`return 0` can agree with a mistake by chance."""
    values = {repr(leaf) for result in results for leaf in leaves(result.value)}
    return len(values) == 1 and not any(result.fault for result in results)


def _reproduces(
    reference: Reference, mistakes: Explanation, evidence: Sequence[tuple[Trial, Result]]
) -> bool:
    evaluate = reference.variant(mistakes)
    for trial, result in evidence:
        try:
            value: Any = evaluate(trial.case)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            value = None
        if result.fault:
            is_sound = all(
                leaf is not None and (not is_number(leaf) or math.isfinite(leaf))
                for leaf in leaves(value)
            )
            detail = result.fault.detail
            if is_sound or not any(m.raises and re.search(m.raises, detail) for m in mistakes):
                return False
        elif value is None or trial.group.difference(result.value, value):
            return False
    return True
