"""How an applied exercise judges a result: by measuring it, with no expected value to match."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.compare import Mismatch, form_mismatch, is_number, leaves
from coursekit.sandbox.case import Case, plain


class Measure:
    """Whether a result is good enough, and the figures that say so."""

    def __init__(self, passed: bool | np.bool_, /, **figures: Any) -> None:
        self.passed, self.figures = bool(passed), figures
        self.error = ""
        """What the judge raised, if it could not measure the result."""

    def __getitem__(self, name: str) -> Any:
        return self.figures[name]


@dataclass(frozen=True, eq=False)
class Judged:
    """Only `case` goes to the sandbox. What the judge knows, such as hidden labels, stays here."""

    case: Case
    judge: Callable[[Any], Measure]
    like: Any
    """A result of the right shape. Its values do not matter."""

    def mismatch(self, actual: Any) -> Mismatch | None:
        if problem := form_mismatch(actual, plain(self.like)):
            return problem
        numbers = [leaf for leaf in leaves(actual) if is_number(leaf)]
        if np.isnan(numbers).any():
            return Mismatch.NAN
        if np.isinf(numbers).any():
            return Mismatch.INFINITE
        return None if self.measure(actual).passed else Mismatch.VALUE

    def measure(self, actual: Any) -> Measure:
        """For a result of the right form."""
        try:
            with np.errstate(all="ignore"):
                return self.judge(_shaped(actual, self.like))
        except Exception as error:  # As a metric does when a probability is above 1.
            failed = Measure(False)
            failed.error = f"{type(error).__name__}: {error}"
            return failed


def _shaped(actual: Any, like: Any) -> Any:
    """Lists become arrays again, and a column becomes the flat array that it stands for."""
    if isinstance(like, tuple):
        return tuple(map(_shaped, actual, like))
    if isinstance(like, np.ndarray | list):
        return np.reshape(actual, np.shape(like))
    return actual
