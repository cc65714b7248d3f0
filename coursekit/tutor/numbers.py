"""The numbers in a value, whatever holds them, and a form in which to compare them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

MOST_NUMBERS = 5000
_SCALARS = (int, float, np.integer, np.floating, np.bool_)
_DEEPEST = 5
# Dropping these bits leaves about five digits. The factor moves round numbers off the edges.
_DROPPED_BITS, _OFF_THE_EDGE = 35, 1.000123457
_NOISE = 1e-13

Digest = frozenset[int] | tuple[bool, ...]
"""Which numbers occur, in any order. Noughts and ones say so little that their order is kept."""

FORMS: dict[str, Callable[[Any], Any]] = {
    "same": lambda x: x,
    "negative": np.negative,
    "log": np.log,
    "negative log": lambda x: -np.log(x),
    "exp": np.exp,
    "root": np.sqrt,
    "percent": lambda x: 100 * x,
}
"""Other forms in which right code may hold a quantity: logs, or deviations for variances."""


def numbers_in(value: Any, depth: int = 0) -> list[float]:
    """In reading order. Text, and anything past the limits, is passed over."""
    if isinstance(value, _SCALARS):
        return [] if isinstance(value, int) and abs(value) > 1e308 else [float(value)]
    if type(value).__name__ in ("Series", "DataFrame"):
        value = value.to_numpy()
    if isinstance(value, np.ndarray):
        if value.dtype.kind not in "biuf":
            return []
        found: list[float] = np.asarray(value).ravel()[:MOST_NUMBERS].astype(float).tolist()
        return found
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list | tuple | set | range) or depth > _DEEPEST:
        return []
    found = []
    for part in value:
        found += numbers_in(part, depth + 1)
        if len(found) >= MOST_NUMBERS:
            break
    return found


def digest(numbers: Sequence[float], form: str = "same") -> Digest:
    if form == "same" and set(numbers) <= {0, 1}:
        return tuple(map(bool, numbers))
    return frozenset(_rounded(numbers, form))


def order_of(numbers: Sequence[float]) -> tuple[int, ...]:
    """Each number once, as it is first met."""
    return tuple(dict.fromkeys(_rounded(numbers, "same")))


def _rounded(numbers: Sequence[float], form: str) -> list[int]:
    with np.errstate(all="ignore"):
        values = FORMS[form](np.array(numbers, dtype=float))
        values = np.where(abs(values) < _NOISE, 0, values * _OFF_THE_EDGE)
    rounded: list[int] = (values.view(np.int64) >> _DROPPED_BITS).tolist()
    return rounded


def forms_of(cases: Sequence[Sequence[float]]) -> list[str]:
    """Those in which these numbers exist. The root of a negative one would match any NaN."""
    numbers = np.array([number for some in cases for number in some], dtype=float)
    with np.errstate(all="ignore"):
        return [n for n, form in FORMS.items() if n == "same" or not np.isnan(form(numbers)).any()]


def is_telling(cases: Iterable[Sequence[float]]) -> bool:
    """Whether the same numbers, in every one of these cases, would be more than chance."""
    seen = [tuple(numbers) for numbers in cases]
    distinct = {number for numbers in seen for number in numbers}
    if any(number % 0.25 for number in distinct if np.isfinite(number)):
        return True
    if distinct <= {0, 1}:
        return len(distinct) == 2 and sum(map(len, seen)) >= 8
    return len(distinct) >= 3 or (len(distinct) == 2 and len(seen) >= 3)


def shape_of(value: Any, depth: int = 0) -> tuple[int, ...] | None:
    """As numpy would see it. None for what is not an array, a sequence or a number."""
    if isinstance(value, list | tuple):
        if depth > _DEEPEST:  # A list may hold itself.
            return None
        inner = {shape_of(part, depth + 1) for part in value[:50]}
        return (len(value), *((inner.pop() or ()) if len(inner) == 1 else ()))
    if isinstance(value, _SCALARS):
        return ()
    if not hasattr(type(value), "shape"):  # Asking the value would run its own `__getattr__`.
        return None
    shape = getattr(value, "shape", None)
    return shape if isinstance(shape, tuple) else None
