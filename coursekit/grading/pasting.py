"""Writes a case's inputs and results as Python, so that what is shown can be pasted."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from coursekit.compare import leaves

USUAL_DIGITS = 4
_MOST_VALUES = 24


def as_python(value: Any) -> str:
    """An input, whole and exact: an array stays an array, and 2.0 does not become 2."""
    if isinstance(value, np.ndarray):
        if value.size == 0:
            return f"np.empty({value.shape}, dtype={value.dtype.name!r})"
        return f"np.array({as_python(value.tolist())})"
    if isinstance(value, np.generic):
        return as_python(value.item())
    if isinstance(value, list):
        return "[" + ", ".join(map(as_python, value)) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("inf", "np.inf").replace("nan", "np.nan")
    if type(value).__name__ == "DataFrame":
        columns = (f"{name!r}: {as_python(value[name].tolist())}" for name in value)
        return "pd.DataFrame({" + ", ".join(columns) + "})"
    return repr(value)


def show(value: Any, digits: int = USUAL_DIGITS, around: int = 0) -> str:
    """A result. A long one keeps the values near position `around`, with … at each cut."""
    first = max(around - _MOST_VALUES // 2, 0) if around >= _MOST_VALUES else 0
    kept, position = range(first, first + _MOST_VALUES), 0

    def parts(items: list[Any]) -> Iterator[str]:
        nonlocal position
        was_cut = False
        for item in items:
            size = sum(1 for _leaf in leaves(item))
            is_cut = position >= kept.stop or (size > 0 and position + size <= kept.start)
            if not is_cut:
                yield written(item)
            else:
                position += size
                if not was_cut:
                    yield "…"
            was_cut = is_cut

    def written(item: Any) -> str:
        nonlocal position
        if isinstance(item, list):
            return "[" + ", ".join(parts(item)) + "]"
        position += 1
        if isinstance(item, dict):
            return f"<{item.get('type')}>"
        return f"{item:.{digits}g}" if isinstance(item, float) else repr(item)

    return written(value)
