"""numpy and math, as the editor offers them: their names, and how each function is called."""

import importlib
import inspect
from functools import cache
from typing import NamedTuple

from coursekit.i18n import _
from tui.widgets.editing.source import Source

# Nothing else is ever imported, whatever the learner's file names.
_MODULES = ("numpy", "numpy.linalg", "numpy.random", "math")
# Each of these does what numpy's function of that name does.
_ARRAY_METHODS = ("sum", "mean", "max", "min", "var", "std", "prod", "argmax", "argmin", "cumsum")
ARRAY_MEMBERS = ("shape", *_ARRAY_METHODS, "append", "astype", "reshape", "copy", "tolist", "size")


class Signature(NamedTuple):
    call: str
    help: str


@cache
def members(module: str) -> list[str]:
    """Those that the course uses come first."""
    if module not in _MODULES:
        return []
    names = [name for name in dir(importlib.import_module(module)) if not name.startswith("_")]
    usual = [name.partition(".")[2] for name in explained() if name.startswith(f"{module}.")]
    return [*usual, *sorted(names, key=len)]


def signature(source: Source) -> Signature | None:
    """Of the innermost call around the cursor that is known."""
    return next(filter(None, (_signature(source, name) for name in source.open_calls)), None)


def _signature(source: Source, name: str) -> Signature | None:
    full_name, (owner, dot, last) = source.full_name(name), name.rpartition(".")
    if full_name is None:
        if not dot or owner == "self" or last not in _ARRAY_METHODS:
            return None
        parameters, help_line = explained()[f"numpy.{last}"]
        return Signature(f".{last}({parameters.removeprefix('a, ')})", help_line)
    found = explained().get(full_name) or _from_docstring(full_name)
    return Signature(f"{name}({found[0]})", found[1]) if found else None


def _from_docstring(full_name: str) -> tuple[str, str] | None:
    module, _dot, name = full_name.rpartition(".")
    if name not in members(module):
        return None
    function = getattr(importlib.import_module(module), name)
    if not callable(function):
        return None
    try:
        parameters = inspect.signature(function).parameters.values()
        required = [each.name for each in parameters if each.default is each.empty]
        shown = [*required, "…"] if len(required) < len(parameters) else required
    except ValueError:  # Some functions that are written in C have none.
        shown = ["…"]
    paragraphs = (" ".join(part.split()) for part in (inspect.getdoc(function) or "").split("\n\n"))
    summary = next((part for part in paragraphs if not part.startswith(f"{name}(")), "")
    return ", ".join(shown), summary


def explained() -> dict[str, tuple[str, str]]:
    """The functions that the course needs: their usual parameters, and what they do."""
    return {
        "numpy.array": ("object, dtype=None", _("Makes an array from a list.")),
        "numpy.asarray": ("a, dtype=None", _("Makes an array, unless it is one already.")),
        "numpy.sum": ("a, axis=None", _("Adds up. axis=0: each column; axis=1: each row.")),
        "numpy.mean": ("a, axis=None", _("The mean. axis=0: of each column.")),
        "numpy.quantile": ("a, q", _("The value below which a share q of the items lie.")),
        "numpy.max": ("a, axis=None", _("The largest value. axis=1: of each row.")),
        "numpy.min": ("a, axis=None", _("The smallest value. axis=1: of each row.")),
        "numpy.var": ("a, axis=None, ddof=0", _("The variance, dividing by n - ddof.")),
        "numpy.std": ("a, axis=None, ddof=0", _("The square root of the variance.")),
        "numpy.prod": ("a, axis=None", _("Multiplies the values together.")),
        "numpy.exp": ("x", _("e to the power of each value.")),
        "numpy.log": ("x", _("The natural logarithm of each value.")),
        "numpy.log1p": ("x", _("log(1 + x), accurate for a tiny x.")),
        "numpy.log2": ("x", _("The logarithm to base 2 of each value.")),
        "numpy.logaddexp": ("x1, x2", _("log(exp(x1) + exp(x2)), with no overflow.")),
        "numpy.sqrt": ("x", _("The square root of each value.")),
        "numpy.square": ("x", _("The square of each value.")),
        "numpy.abs": ("x", _("Each value without its sign.")),
        "numpy.floor": ("x", _("Rounds each value down.")),
        "numpy.round": ("a, decimals=0", _("Rounds each value.")),
        "numpy.clip": ("a, a_min, a_max", _("Keeps each value within these limits.")),
        "numpy.maximum": ("x1, x2", _("The larger of the two, place by place.")),
        "numpy.minimum": ("x1, x2", _("The smaller of the two, place by place.")),
        "numpy.where": ("condition, x, y", _("x where the condition holds, else y.")),
        "numpy.argmax": ("a, axis=None", _("The position of the first largest value.")),
        "numpy.argmin": ("a, axis=None", _("The position of the first smallest value.")),
        "numpy.argsort": ("a, axis=-1", _("The positions that sort it, smallest first.")),
        "numpy.sort": ("a, axis=-1", _("A sorted copy, smallest first.")),
        "numpy.unique": ("ar, return_counts=False", _("The different values, sorted.")),
        "numpy.union1d": ("ar1, ar2", _("The values that are in either, sorted.")),
        "numpy.bincount": ("x, minlength=0", _("Counts how often 0, 1, 2... occur.")),
        "numpy.count_nonzero": ("a, axis=None", _("Counts what is not 0 or False.")),
        "numpy.cumsum": ("a, axis=None", _("The running totals.")),
        "numpy.diff": ("a", _("Each value minus the one before it.")),
        "numpy.average": ("a, weights=None", _("The mean, weighted if you wish.")),
        "numpy.dot": ("a, b", _("The dot or matrix product, like a @ b.")),
        "numpy.any": ("a, axis=None", _("Whether at least one value is true.")),
        "numpy.all": ("a, axis=None", _("Whether every value is true.")),
        "numpy.zeros": ("shape, dtype=float", _("Zeros. A table's shape is (rows, columns).")),
        "numpy.ones": ("shape, dtype=float", _("Ones. A table's shape is (rows, columns).")),
        "numpy.zeros_like": ("a, dtype=None", _("Zeros, with the shape and type of a.")),
        "numpy.full": ("shape, fill_value", _("An array with one value everywhere.")),
        "numpy.eye": ("N", _("An N by N table with ones on its diagonal.")),
        "numpy.diag": ("v", _("A table's diagonal, or a table with this diagonal.")),
        "numpy.arange": ("start, stop, step", _("Like range: stop is left out.")),
        "numpy.linspace": ("start, stop, num=50", _("Evenly spaced, with both ends.")),
        "numpy.reshape": ("a, shape", _("The same values in another shape.")),
        "numpy.repeat": ("a, repeats, axis=None", _("Repeats each value.")),
        "numpy.append": ("arr, values", _("A new array, with the values at its end.")),
        "numpy.concatenate": ("arrays, axis=0", _("Joins a list of arrays end to end.")),
        "numpy.column_stack": ("tup", _("Sets a list of arrays side by side.")),
        "numpy.errstate": ("divide=None, over=None", _('"ignore" silences that warning.')),
        "math.exp": ("x", _("e to the power of one number.")),
        "math.log": ("x", _("The natural logarithm of one number.")),
        "math.sqrt": ("x", _("The square root of one number.")),
    }
