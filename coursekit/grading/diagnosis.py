"""Names a mistake by its behaviour: the answer gives what a known-wrong variant gives."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, takewhile
from typing import Any

from coursekit.authoring.cases import Mistake
from coursekit.compare import is_number, leaves
from coursekit.course.exercise import Exercise
from coursekit.grading.reference import Reference, Trial, reference_for
from coursekit.sandbox.case import Case
from coursekit.sandbox.job import Result

Explanation = tuple[Mistake, ...]
"""Mistakes that, made together, reproduce the answer."""
Evidence = Sequence[tuple[Trial, Result]]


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
        and (first_failure.confirms or not trial.confirms)
    ]
    last = max(index for index, (trial, _) in enumerate(seen) if trial.group is group)
    required = seen[: last + 1]
    later = [(trial, result) for trial, result in seen[last + 1 :] if not result.fault]
    if _is_constant([result for _, result in seen]):
        return []

    # The first case that rules out a mistake is a simple one, and it rules out most of its pairs.
    telling = {mistake: _first_miss(reference, mistake, required) for mistake in reference.mistakes}

    def fits(found: Explanation) -> bool:
        start = min(map(telling.__getitem__, found))
        return _reproduces(reference, found, required[start:] + required[:start])

    for candidates in _rounds(reference, first_failure, dict(seen)[first_failure]):
        fitting = list(filter(fits, candidates))
        if len(fitting) > 1:
            return [found for found in fitting if _reproduces(reference, found, later)] or fitting
        if fitting:
            return fitting
    return []


def _rounds(reference: Reference, trial: Trial, result: Result) -> Iterator[list[Explanation]]:
    """Single mistakes, then the likely pairs, and only then the many unlikely ones.

    A pair is likely if both mistakes show on the failing case, or one of them accounts for it.
    Any other pair can fit only if one mistake brings out the other.
    """
    mistakes = reference.mistakes
    yield [(mistake,) for mistake in mistakes]

    def giving(outcome: Result) -> set[Mistake]:
        return {m for m in mistakes if _reproduces(reference, (m,), [(trial, outcome)])}

    silent, sufficient = giving(Result(trial.expected)), giving(result)

    def is_likely(pair: Explanation) -> bool:
        return silent.isdisjoint(pair) or not sufficient.isdisjoint(pair)

    pairs = list(combinations(mistakes, 2))
    yield [pair for pair in pairs if is_likely(pair)]
    yield [pair for pair in pairs if not is_likely(pair)]


def _first_miss(reference: Reference, mistake: Mistake, evidence: Evidence) -> int:
    agrees = (_reproduces(reference, (mistake,), [pair]) for pair in evidence)
    return len(list(takewhile(bool, agrees)))


def _is_constant(results: Sequence[Result]) -> bool:
    """`return 0` can agree with a mistake by chance."""
    values = {repr(leaf) for result in results for leaf in leaves(result.value)}
    return len(values) == 1 and not any(result.fault for result in results)


def _reproduces(reference: Reference, mistakes: Explanation, evidence: Evidence) -> bool:
    for trial, result in evidence:
        if result.fault:
            if not _could_raise(reference, mistakes, trial.case, result.fault.detail):
                return False
        else:
            value = _value(reference, mistakes, trial.case)
            if value is None or not trial.group.agrees(result.value, value):
                return False
    return True


def _could_raise(reference: Reference, mistakes: Explanation, case: Case, error: str) -> bool:
    """Whether a mistake that is known to raise this error has a part in breaking the case."""

    def breaks(some: Explanation) -> bool:
        values = leaves(_value(reference, some, case))
        return any(v is None or (is_number(v) and not math.isfinite(v)) for v in values)

    suspects = tuple(m for m in mistakes if m.raises and re.search(m.raises, error))
    others = tuple(m for m in mistakes if m not in suspects)
    return bool(suspects) and breaks(mistakes) and (breaks(suspects) or not breaks(others))


def _value(reference: Reference, mistakes: Explanation, case: Case) -> Any:
    return variant_value(reference.exercise, mistakes, case)


@lru_cache(maxsize=4096)
def variant_value(exercise: Exercise, mistakes: Explanation, case: Case) -> Any:
    """None if the variant raises. Remembered, as the next check asks much the same."""
    try:
        return reference_for(exercise).variant(mistakes)(case)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return None
