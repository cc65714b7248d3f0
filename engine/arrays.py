"""Array types, and the one rule for input. Whatever breaks it raises a ValueError that says why.

- A list, a tuple, a numpy array and a pandas column are all alike.
- Numbers are never NaN. Data is finite, and never empty.
- Labels are all numbers or all strings, and classes go in sorted order.
- A measure that has a positive class takes the labels 0 and 1, or False and True.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from numbers import Real
from typing import Any, Protocol, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]
Labels = NDArray[Any]

_CELLS_A_BLOCK = 1 << 17


def _floats(values: ArrayLike, name: str) -> Floats:
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers, in rows of equal length: {error}") from None


def numbers(values: ArrayLike, name: str) -> Floats:
    """Of any shape, and perhaps infinite."""
    array = _floats(values, name)
    if np.isnan(array).any():
        raise ValueError(f"{name} contains NaN")
    return array


def finite(values: ArrayLike, name: str, ndim: int) -> Floats:
    array = _floats(values, name)
    if array.ndim != ndim or array.size == 0:
        raise ValueError(f"{name} must be a non-empty {ndim}-D array, not shape {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity")
    return array


def table(X: ArrayLike, features: int | None = None) -> Floats:
    """A row for each case. A fitted model says how many features it needs."""
    X = finite(X, "X", ndim=2)
    if features not in (None, X.shape[1]):
        raise ValueError(f"X has {X.shape[1]} features; the model has {features}")
    return X


def probabilities(values: ArrayLike, name: str) -> Floats:
    array = _floats(values, name)
    if not ((array >= 0) & (array <= 1)).all():
        raise ValueError(f"{name} must lie in the range from 0 to 1, and cannot be NaN")
    return array


def above_zero(**values: float | Floats) -> None:
    for name, value in values.items():
        if not _everywhere((value > 0) & (value < np.inf)):
            raise ValueError(f"{name} must be finite and above 0, not {value}")


def at_least_zero(**values: float | Floats) -> None:
    for name, value in values.items():
        if not _everywhere((value >= 0) & (value < np.inf)):
            raise ValueError(f"{name} must be finite and at least 0, not {value}")


def _everywhere(holds: bool | Flags) -> bool:
    """On a plain number, np.all would take longer than most formulas."""
    return holds if isinstance(holds, bool) else bool(holds.all())


def whole(least: int, **values: float) -> None:
    for name, value in values.items():
        if not (least <= value < np.inf and value == int(value)):
            raise ValueError(f"{name} must be a whole number, {least} or more, not {value}")


def labels(values: ArrayLike, name: str, rows: int | None = None) -> Labels:
    array = np.asarray(values)
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"{name} must be a non-empty 1-D array, not shape {array.shape}")
    if rows not in (None, len(array)):
        raise ValueError(f"{name} must hold {rows} labels, one per row, not {len(array)}")
    # numpy turns the list [0, "a", NaN] into three strings without a word.
    if array.dtype == object or (_is_text(array) and not isinstance(values, np.ndarray)):
        array = _of_one_kind(np.asarray(values, dtype=object).tolist(), name)
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise ValueError(f"{name} contains NaN")
    return array


def distinct(values: ArrayLike) -> Labels:
    """Each value once, in sorted order."""
    # Without the counts, numpy would first import numpy.ma, which takes 8 ms.
    return np.unique(values, return_counts=True)[0]


def _is_text(array: Labels) -> bool:
    return array.dtype.kind in "UST"


def _of_one_kind(values: list[Any], name: str) -> Labels:
    types = set(map(type, values))
    if not any(all(issubclass(t, kind) for t in types) for kind in (str, (Real, np.bool_))):
        found = ", ".join(sorted(t.__name__ for t in types))
        raise ValueError(f"{name} must be all numbers or all strings, none missing; it has {found}")
    return np.array(values)


def label_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Labels, Labels]:
    y_true = labels(y_true, "y_true")
    y_pred = labels(y_pred, "y_pred", rows=len(y_true))
    if _is_text(y_true) != _is_text(y_pred):
        raise ValueError("y_true and y_pred must both hold numbers, or both hold strings")
    return y_true, y_pred


def positives(values: ArrayLike, name: str, rows: int | None = None) -> Flags:
    """Which of the 0/1 labels are 1."""
    array = labels(values, name, rows)
    is_one: Flags = array == 1
    is_known = is_one | (array == 0)
    if not is_known.all():
        raise ValueError(f"{name} must hold only 0 and 1, not {array.item(is_known.argmin())!r}")
    return is_one


def forecasts(y_true: ArrayLike, p: ArrayLike) -> tuple[Flags, Floats]:
    """Whether each case is a 1, and the probability that was given to that."""
    p = probabilities(finite(p, "p", ndim=1), "p")
    return positives(y_true, "y_true", rows=len(p)), p


def training_data(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Labels, Labels, Counts]:
    """What any model is fitted on: X, y, the classes, and the number of rows in each."""
    X = table(X)
    y = labels(y, "y", rows=len(X))
    classes, sizes = np.unique(y, return_counts=True)
    if len(classes) < 2:
        raise ValueError("y must hold at least two classes")
    return X, y, classes, sizes


def blocks(X: Floats) -> list[slice]:
    """The rows, a few thousand at a time. Work on a block stays in the processor's cache."""
    step = max(_CELLS_A_BLOCK // (1 + X.shape[1]), 2 * X.shape[1])
    return [slice(start, start + step) for start in range(0, len(X), step)]


class Elementwise(Protocol):
    @overload
    def __call__(self, *values: float, **named: float) -> float: ...
    @overload
    def __call__(self, *values: ArrayLike, **named: ArrayLike) -> Floats: ...


def elementwise(formula: Callable[..., Floats]) -> Elementwise:
    """Lets a formula take numbers and give a number, or take arrays that broadcast together."""
    names = list(inspect.signature(formula).parameters)

    @wraps(formula)
    def apply(*values: ArrayLike, **named: ArrayLike) -> float | Floats:
        # Any surplus argument is passed on, for Python to refuse in its usual words.
        arrays = [*map(numbers, values, names), *values[len(names) :]]
        result = formula(*arrays, **{name: numbers(value, name) for name, value in named.items()})
        return result if np.ndim(result) else float(result)

    return cast(Elementwise, apply)
