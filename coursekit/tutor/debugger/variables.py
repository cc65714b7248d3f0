"""Which of a learner's names are worth showing, and each value as a line of text."""

import contextlib
import inspect
import pickle
import re
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np

from coursekit.text import shorten
from coursekit.tutor.debugger.recording import Value
from coursekit.tutor.numbers import numbers_in, shape_of

_LONGEST_TEXT, _MOST_NUMBERS, _DEEPEST = 240, 400, 5
_LARGEST_COMPARED = 100_000


def data_among(names: Mapping[str, Any], module: str) -> Iterator[tuple[str, Any]]:
    """An object of one of the module's own classes gives its attributes, as `self.means`."""
    for name, value in names.items():
        if not str(name).isidentifier() or name.startswith("__") or _is_code(value):
            continue
        if type(value).__module__ == module and hasattr(value, "__dict__"):
            yield from ((f"{name}.{key}", part) for key, part in vars(value).items())
        else:
            yield name, value


def _is_code(value: Any) -> bool:
    return inspect.ismodule(value) or inspect.isclass(value) or inspect.isroutine(value)


def fingerprint(value: Any) -> Hashable:
    """Differs when the value has changed, in place too. It is far quicker than `describe`."""
    if type(value) is np.ndarray and value.size <= _LARGEST_COMPARED:
        return value.shape, value.dtype, hash(value.tobytes())
    if isinstance(value, np.number):
        return value.dtype.str, value.tobytes()
    with contextlib.suppress(Exception):  # A generator, for one, cannot be pickled.
        if _size(value) <= _LARGEST_COMPARED:
            return hash(pickle.dumps(value))
    return describe(value)[:2]


def describe(value: Any) -> Value:
    try:
        numbers = numbers_in(value) if _size(value) <= _MOST_NUMBERS else []
        text = shorten(_written(value, _LONGEST_TEXT, _DEEPEST), _LONGEST_TEXT)
        return Value(_shape(value), text, numbers if len(numbers) <= _MOST_NUMBERS else [])
    except Exception:  # Its class may be the learner's own, and half written.
        return Value(type(value).__name__, "?", [])


def _size(value: Any) -> int:
    if isinstance(value, list | tuple) and value:
        return len(value) * (_size(value[0]) if value[0] is not value else 1)
    size = len(value) if isinstance(value, dict | set | range | str) else getattr(value, "size", 1)
    return size if isinstance(size, int) else 1


def _shape(value: Any) -> str:
    if isinstance(value, np.generic):
        return type(value.item()).__name__
    if isinstance(value, np.ndarray):
        kind = {"f": "", "i": " int", "u": " int", "U": " str"}.get(value.dtype.kind)
        return f"{value.shape}{f' {value.dtype}' if kind is None else kind}"
    name = "" if value is None else type(value).__name__
    shape = (len(value),) if isinstance(value, dict | set) else shape_of(value)
    return f"{name} {shape}" if shape else name


def _written(value: Any, room: int, depth: int) -> str:
    """It stops soon after filling the room, however large the value."""
    if type(value).__name__ == "DataFrame":  # Its columns say more than its first row does.
        return ", ".join(map(repr, value.columns[:_LONGEST_TEXT]))
    if type(value).__name__ == "Series":
        value = value.head(_LONGEST_TEXT).to_numpy()
    elif type(value).__name__ in ("csr_matrix", "csr_array") and value.ndim == 2:
        value = value[:_LONGEST_TEXT, :_LONGEST_TEXT].toarray()  # As CountVectorizer gives.
    if isinstance(value, np.ndarray | np.generic):
        value = np.asarray(value) if value.ndim else value.item()
    if isinstance(value, float):
        return f"{value:.4g}"
    if not isinstance(value, np.ndarray | list | tuple | set | frozenset | dict):
        has_no_words = re.fullmatch("<.* at 0x.*>", text := repr(value))
        return f"<{type(value).__name__}>" if has_no_words else re.sub(r"\s*[\n\t]\s*", " ", text)
    parts = []
    for part in value:
        if room < 0 or not depth:
            parts.append("…")
            break
        parts.append(_written(part, room, depth - 1))
        if isinstance(value, dict):
            parts[-1] += f": {_written(value[part], room, depth - 1)}"
        room -= len(parts[-1]) + 2
    opening, closing = _brackets(value)
    return opening + ", ".join(parts) + closing


def _brackets(value: Any) -> tuple[str, str]:
    if isinstance(value, tuple):
        return "(", ",)" if len(value) == 1 else ")"
    return ("{", "}") if isinstance(value, set | frozenset | dict) else ("[", "]")
