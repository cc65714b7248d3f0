"""Results whose values are right and whose arrangement is not, and code for two classes only."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from coursekit.compare import leaves, shape
from coursekit.grading.failure import Failure
from coursekit.grading.reference import Reference, Trial
from coursekit.i18n import _
from coursekit.sandbox.job import Result
from coursekit.tutor.brief import labels_of

_MOST_PARTS = 5


def misarranged(failure: Failure) -> str | None:
    """What holds on every failing case."""
    failing = failure.failing
    if any(result.fault for _trial, result in failing):
        return None
    if all(_fits(trial, [_turned(result.value)]) for trial, result in failing):
        return _("Your values are right, with rows and columns changed over.")
    if all(_fits(trial, _other_columns(result.value)) for trial, result in failing):
        return _("Your columns are the right ones, in another order.")
    # Labels, and a few small counts, fall into some order by chance.
    is_varied = len({leaf for trial, _result in failing for leaf in leaves(trial.expected)}) > 3
    if is_varied and all(_fits(trial, _orders(result.value)) for trial, result in failing):
        return _("Your values are the right ones, in another order.")
    return None


def for_two_classes_only(
    reference: Reference, results: Sequence[Result], failure: Failure
) -> str | None:
    shown = failure.shown.trial
    alike = [
        (_classes(trial), trial.fails(result))
        for trial, result in zip(reference.trials, results, strict=False)
        if trial.group is shown.group and trial.case.code == shown.case.code
    ]
    is_split = all(fails == (classes > 2) for classes, fails in alike)
    if is_split and any(classes == 2 for classes, _fails in alike):
        words = _("Two classes get through, and this case has {count}.")
        return words.format(count=_classes(shown))
    return None


def _classes(trial: Trial) -> int:
    return len(labels_of(trial.case))


def _fits(trial: Trial, arrangements: Sequence[Any]) -> bool:
    return any(value and trial.group.agrees(value, trial.expected) for value in arrangements)


def _turned(value: Any) -> Any:
    return [list(row) for row in zip(*value, strict=True)] if len(shape(value)) == 2 else None


def _orders(value: Any) -> list[Any]:
    is_short = isinstance(value, list) and len(value) <= _MOST_PARTS
    return list(map(list, permutations(value))) if is_short else []


def _other_columns(value: Any) -> list[Any]:
    return list(map(_turned, _orders(_turned(value))))
