"""Names a mistake by its behaviour: the answer gives what a known-wrong variant gives."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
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
_MANY_NUMBERS = 8
_CASES_PREPARED = 5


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

    def is_evident(found: Explanation) -> bool:
        """It fails that case too, and is not two mistakes that together give a constant."""
        if len(found) > 1 and _is_constant([result for _, result in required]):
            return False
        return not _is_right((first_failure, Result(_value(reference, found, first_failure.case))))

    search = _Search(reference, required)
    for candidates in search.rounds(first_failure, dict(seen)[first_failure]):
        fitting = [found for found in filter(search.fits, candidates) if is_evident(found)]
        if len(fitting) > 1:
            fitting = [
                found for found in fitting if _reproduces(reference, found, later)
            ] or fitting
        if fitting:
            return [] if _is_a_coincidence(fitting) else fitting
    return []


def prepare(reference: Reference) -> None:
    """Do now the part of a first search that is the same for every answer."""
    trials = [] if reference.exercise.is_applied else reference.trials
    right = [(trial, Result(trial.expected)) for trial in trials]
    showing = [
        m
        for m in reference.mistakes
        if right and _first_miss(reference, m, right[:_CASES_PREPARED]) == 0
    ]
    for pair in combinations(showing, 2):  # Nearly every pair is ruled out by the first case.
        _value(reference, pair, trials[0].case)


class _Search:
    """Fifty mistakes make over a thousand pairs, so most are ruled out without being run."""

    def __init__(self, reference: Reference, required: Evidence) -> None:
        self._reference, self._required = reference, required
        # The first case that rules out a mistake is a simple one, and rules out most of its pairs.
        self._telling = {m: _first_miss(reference, m, required) for m in reference.mistakes}
        self._is_silent = cache(self._changes_nothing)
        passed = [result.value for _trial, result in takewhile(_is_right, required)]
        # Two mistakes may cancel by luck on a few numbers, but not on many.
        least = len(passed) if len(list(leaves(passed))) >= _MANY_NUMBERS else 0
        self._mistakes = [mistake for mistake, miss in self._telling.items() if miss >= least]

    def rounds(self, trial: Trial, result: Result) -> Iterator[list[Explanation]]:
        """Single mistakes, then the likely pairs, and only then the many unlikely ones.

        A pair is likely if both mistakes show on the failing case, or one of them accounts for it.
        Any other pair can fit only if one mistake brings out the other.
        """
        mistakes = self._mistakes
        yield [(mistake,) for mistake in mistakes]
        silent = {m for m in mistakes if self._is_silent(m, trial)}
        sufficient = {m for m in mistakes if _reproduces(self._reference, (m,), [(trial, result)])}

        def is_likely(pair: Explanation) -> bool:
            return silent.isdisjoint(pair) or not sufficient.isdisjoint(pair)

        # One that fits alone and was not taken is too faint to tell from the right answer.
        missing = [m for m in mistakes if self._telling[m] < len(self._required)]
        pairs = list(filter(self._could_fit, combinations(missing, 2)))
        yield [pair for pair in pairs if is_likely(pair)]
        yield [pair for pair in pairs if not is_likely(pair)]

    def fits(self, found: Explanation) -> bool:
        start, required = min(map(self._telling.__getitem__, found)), self._required
        return _reproduces(self._reference, found, [*required[start:], *required[:start]])

    def _could_fit(self, pair: Explanation) -> bool:
        """Where one mistake misses, another that does nothing there cannot make up for it.

        The first can bring out the second, but only in the same step or by breaking the numbers.
        """
        one, other = sorted(pair, key=self._telling.__getitem__)
        trial, result = self._required[self._telling[one]]
        if one.replaces == other.replaces or result.fault or _is_broken(result.value):
            return True
        suspects = pair if self._telling[one] == self._telling[other] else [other]
        return not any(self._is_silent(mistake, trial) for mistake in suspects)

    def _changes_nothing(self, mistake: Mistake, trial: Trial) -> bool:
        return _reproduces(self._reference, (mistake,), [(trial, Result(trial.expected))])


def _is_a_coincidence(fitting: Sequence[Explanation]) -> bool:
    """Where unrelated pairs all fit, they are only ways of making the same numbers."""
    return len(fitting[0]) > 1 and not set(fitting[0]).intersection(*fitting)


def _is_right(seen: tuple[Trial, Result]) -> bool:
    trial, result = seen
    return not result.fault and trial.group.agrees(result.value, trial.expected)


def _first_miss(reference: Reference, mistake: Mistake, evidence: Evidence) -> int:
    agrees = (_reproduces(reference, (mistake,), [pair]) for pair in evidence)
    return len(list(takewhile(bool, agrees)))


def _is_constant(results: Sequence[Result]) -> bool:
    """`return 0` can agree with a mistake by chance."""
    values = {repr(leaf) for result in results for leaf in leaves(result.value)}
    return len(values) == 1 and not any(result.fault for result in results)


def _is_broken(value: Any) -> bool:
    return any(v is None or (is_number(v) and not math.isfinite(v)) for v in leaves(value))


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
        return _is_broken(_value(reference, some, case))

    suspects = tuple(m for m in mistakes if m.raises and re.search(m.raises, error))
    others = tuple(m for m in mistakes if m not in suspects)
    return bool(suspects) and breaks(mistakes) and (breaks(suspects) or not breaks(others))


def _value(reference: Reference, mistakes: Explanation, case: Case) -> Any:
    return variant_value(reference.exercise, mistakes, case)


@lru_cache(maxsize=8192)
def variant_value(exercise: Exercise, mistakes: Explanation, case: Case) -> Any:
    """None if the variant raises. Remembered, as the next check asks much the same."""
    try:
        return reference_for(exercise).variant(mistakes)(case)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return None
