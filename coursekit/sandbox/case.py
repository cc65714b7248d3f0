"""A case: a line of Python and its inputs, run alike on an answer and on the reference."""

import copy
import numbers
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from types import CodeType
from typing import Any

MAX_VALUES = 50_000
MAX_DEPTH = 6
MAX_STRING = 200


@dataclass(frozen=True, eq=False)
class Case:
    code: str
    """Statements joined by "; ". The last is the expression whose value is compared."""
    inputs: Mapping[str, Any]

    @property
    def expression(self) -> str:
        return self.code.rpartition("; ")[2]

    @property
    def subject(self) -> str:
        """The function or method under test."""
        return self.expression.partition("(")[0]

    @property
    def compiled(self) -> tuple[CodeType, CodeType]:
        """Its statements, and its last expression."""
        return _compile(self.code)

    def evaluate(self, names: Mapping[str, Any], inputs: Mapping[str, Any] | None = None) -> Any:
        """The case's value as plain data. It gets its own copy of the inputs, if none is given."""
        import numpy as np

        scope = {**names, **(inputs or copy.deepcopy(dict(self.inputs))), "np": np}
        statements, expression = self.compiled
        exec(statements, scope)
        return plain(eval(expression, scope))


def case(code: str, **inputs: Any) -> Case:
    return Case(code, inputs)


@cache
def _compile(code: str) -> tuple[CodeType, CodeType]:
    statements, _, expression = code.rpartition("; ")
    return compile(statements, "<case>", "exec"), compile(expression, "<case>", "eval")


class _TooLarge(Exception):
    pass


def plain(value: Any) -> Any:
    """None, a number, a string or nested lists of them. Anything else is {"type": its name}."""
    remaining = MAX_VALUES

    def convert(item: Any, depth: int) -> Any:
        nonlocal remaining
        remaining -= 1
        if remaining < 0 or depth > MAX_DEPTH:
            raise _TooLarge
        if type(item) is float or item is None:
            return item
        if hasattr(type(item), "__array__"):
            array = item.__array__()
            if array.size > remaining:
                raise _TooLarge
            item = array.tolist()
        if isinstance(item, list | tuple | Iterator):
            return [convert(part, depth + 1) for part in item]
        if isinstance(item, str):
            return item[:MAX_STRING]
        if isinstance(item, numbers.Integral) and abs(int(item)) < 2**53:
            return int(item)
        if isinstance(item, numbers.Real):
            return float(item)
        return {"type": type(item).__name__}

    try:
        return convert(value, 0)
    except (_TooLarge, OverflowError):
        return {"type": type(value).__name__, "too_large": True}
