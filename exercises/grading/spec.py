"""What an exercise's `cases.py` and `mistakes.py` are written in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from exercises.grading.compare import Mismatch, Tolerance, form_mismatch, mismatch
from exercises.sandbox.case import Case

Swap = TypeVar("Swap", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class Group:
    """Cases that test one thing. Groups go from the basics to the edge cases."""

    id: str
    cases: Sequence[Case]
    tolerance: Tolerance = field(default_factory=Tolerance)
    form_only: bool = False
    """Check the type and shape of the result, and leave its values to later groups."""

    def mismatch(self, actual: Any, expected: Any) -> Mismatch | None:
        if self.form_only:
            return form_mismatch(actual, expected)
        return mismatch(actual, expected, self.tolerance)


@dataclass(frozen=True, eq=False)
class Mistake:
    """The reference with one step swapped."""

    id: str
    replaces: str
    """A name in the reference module: `function` or `Class.method`."""
    wrong: Callable[..., Any]
    """Called with the step that it replaces, then with that step's arguments."""
    lesson_step: str
    """Where the idea is taught, as `lesson/step`."""


class Mistakes(list[Mistake]):
    """An exercise's known mistakes. Two on the same step wrap it in the order written."""

    def swap(self, replaces: str, *, see: str) -> Callable[[Swap], Swap]:
        """Register the decorated function as a mistake, under its name."""

        def register(wrong: Swap) -> Swap:
            self.append(Mistake(wrong.__name__.replace("_", "-"), replaces, wrong, see))
            return wrong

        return register
