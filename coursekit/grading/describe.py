"""Puts a wrong result into words and figures."""

import contextlib
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from coursekit.compare import Mismatch, all_close, form_mismatch, is_number, leaves, shape
from coursekit.grading.pasting import USUAL_DIGITS, as_python, show
from coursekit.grading.reference import Trial
from coursekit.grading.verdict import Example
from coursekit.i18n import _
from coursekit.sandbox.case import plain
from coursekit.sandbox.job import Result
from coursekit.text import printable, shorten

_MAX_VALUE_TEXT = 400


def example(trial: Trial, result: Result) -> Example:
    """The case's inputs in full, and both values where, and with enough digits, to differ."""
    yours, expected = result.value, trial.expected
    is_reduced = False
    if trial.group.canonical and "…" in show(yours):
        with contextlib.suppress(ValueError, TypeError, LookupError):
            shorter = [plain(trial.group.canonical(value)) for value in (yours, expected)]
            if all(shorter):
                (yours, expected), is_reduced = shorter, True
    pairs = enumerate(zip(leaves(yours), leaves(expected), strict=False))
    around = next((n for n, pair in pairs if not all_close(*pair, trial.group.tolerance)), 0)
    for digits in (*range(USUAL_DIGITS, 17), USUAL_DIGITS):
        texts = [show(value, digits, around) for value in (yours, expected)]
        if texts[0] != texts[1]:
            break
    return Example(
        inputs=tuple(f"{name} = {as_python(value)}" for name, value in trial.case.inputs.items()),
        code=trial.case.code,
        yours=None if result.fault else printable(shorten(texts[0], _MAX_VALUE_TEXT)),
        expected=shorten(texts[1], _MAX_VALUE_TEXT),
        is_reduced=is_reduced,
    )


def mismatch_message(problem: Mismatch, trial: Trial, actual: Any) -> str:
    match problem:
        case Mismatch.NONE:
            message = _("`{call}` returned None. Is a return missing?")
        case Mismatch.TOO_LARGE:
            message = _("`{call}` returned something far larger than the task asks for.")
        case Mismatch.TYPE:
            message = _("`{call}` gave the wrong kind of value: {type}.")
        case Mismatch.SHAPE:
            message = _("`{call}` has the wrong shape: {actual}, where the task needs {expected}.")
        case Mismatch.NAN:
            message = _(
                "`{call}` gave NaN (not a number), which comes from 0 / 0, infinity minus or "
                "over infinity, or the log of a negative number."
            )
        case Mismatch.INFINITE:
            message = _(
                "`{call}` gave infinity, which comes from dividing by 0, the log of 0, or an "
                "overflow."
            )
        case Mismatch.VALUE:
            message = _("`{call}` gives a different result from the one expected.")
    call, expected = trial.case.expression, trial.expected
    # Parts of unequal sizes have no one shape, so the part that is wrong is named.
    while problem is Mismatch.SHAPE and _has_uneven_parts(actual, expected):
        if len(actual) != len(expected):
            message = _("`{call}` has length {actual}, where the task needs length {expected}.")
            return printable(message.format(call=call, actual=len(actual), expected=len(expected)))
        pairs = enumerate(zip(actual, expected, strict=True))
        part = next((n for n, pair in pairs if form_mismatch(*pair) is Mismatch.SHAPE), 0)
        call, actual, expected = f"{call}[{part}]", actual[part], expected[part]
    return printable(
        message.format(
            call=call,
            type=_odd_type(actual),
            actual=shape(actual) or _("a single value"),
            expected=shape(expected) or _("a single value"),
        )
    )


def _has_uneven_parts(*values: Any) -> bool:
    return all(isinstance(value, list) for value in values) and any(map(_is_ragged, values))


def _is_ragged(value: Any) -> bool:
    parts = value if isinstance(value, list) else []
    return len(set(map(shape, parts))) > 1 or any(map(_is_ragged, parts))


def _odd_type(actual: Any) -> str:
    odd = next((leaf for leaf in leaves(actual) if not is_number(leaf)), None)
    return str(odd.get("type")) if isinstance(odd, dict) else type(odd).__name__


def observation(failures: Sequence[tuple[Trial, Result]]) -> str | None:
    """A pattern that holds on the failing cases of one group, for when no known mistake fits."""
    if any(result.fault for _trial, result in failures):
        return None
    ours = [leaf for trial, _result in failures for leaf in leaves(trial.expected)]
    theirs = [leaf for _trial, result in failures for leaf in leaves(result.value)]
    if len(ours) != len(theirs) or not all(
        is_number(v) and math.isfinite(v) for v in ours + theirs
    ):
        return None
    if len(set(ours)) < 3:  # Too few values for a pattern to be more than chance.
        return None

    def always(guess: Callable[[float], float], within: float = 1e-5) -> bool:
        return all(
            math.isclose(actual, guess(expected), rel_tol=within, abs_tol=1e-9)
            for expected, actual in zip(ours, theirs, strict=True)
        )

    expected, actual = max(zip(ours, theirs, strict=True), key=lambda pair: abs(pair[0]))
    if always(lambda _value: actual):
        return _("Several cases that need different results all get the same one from you.")
    if always(lambda value: -value):
        return _("Your result is the expected one with its sign flipped.")
    if all(ours) and always(lambda value: 1 / value):
        return _("Your result is 1 divided by the expected one.")
    if always(lambda value: 1 - value):
        return _("Your result is 1 minus the expected one.")
    if any(always(partial(round, ndigits=places), within=1e-12) for places in range(7)):
        return _("Your result is the expected one, rounded. Return it with all its digits.")
    if abs(actual / expected - 1) > 1e-3 and always(lambda value: value * actual / expected):
        return _("In several cases, your result is {factor:.4g} times the expected one.").format(
            factor=actual / expected
        )
    if abs(actual - expected) > 1e-3 and always(lambda value: value + actual - expected):
        return _("In several cases, your result is off by {gap:+.4g}.").format(
            gap=actual - expected
        )
    if always(lambda value: value, within=1e-3):
        return _(
            "Your result is very close. Look for a small number added in, or a rounded constant."
        )
    if all(_rows_sum_to_one(trial.expected) for trial, _result in failures) and not all(
        _rows_sum_to_one(result.value) for _trial, result in failures
    ):
        return _("Your rows do not sum to 1, as probabilities must.")
    return None


def _rows_sum_to_one(value: Any) -> bool:
    return len(shape(value)) == 2 and all(abs(sum(leaves(row)) - 1) < 1e-6 for row in value)
