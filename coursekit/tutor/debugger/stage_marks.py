"""Says which stage of the solution a variable holds, where that is more than chance."""

import itertools
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from coursekit.tutor.brief import Quantity
from coursekit.tutor.debugger.recording import Recording, Value
from coursekit.tutor.numbers import FORMS

_RELATIVE_TOLERANCE, _ABSOLUTE_TOLERANCE = 1e-5, 1e-12


class Extent(Enum):
    WHOLE = auto()
    REORDERED = auto()
    PART = auto()


class Match(NamedTuple):
    stage: str
    form: str
    extent: Extent


class StageMarks:
    def __init__(
        self, stages: Sequence[Quantity], inputs: Sequence[float], others: Sequence[Recording]
    ) -> None:
        """A stage has numbers for the case shown, whose inputs these are, then for the others."""
        self._inputs, self._others = np.array(inputs), others
        with np.errstate(all="ignore"):
            self._wanted = {
                (stage.name, form): [change(np.array(numbers, float)) for numbers in stage.numbers]
                for form, change in FORMS.items()
                for stage in stages
            }
        self._found: dict[tuple[str, str, tuple[float, ...]], Match | None] = {}

    def match(self, function: str, name: str, value: Value) -> Match | None:
        key = function, name, tuple(value.numbers)
        if key not in self._found:
            self._found[key] = self._search(function, name, np.array(value.numbers))
        return self._found[key]

    def _search(self, function: str, name: str, numbers: np.ndarray) -> Match | None:
        matches = [
            Match(stage, form, extent)
            for (stage, form), wanted in self._wanted.items()
            if (extent := _extent(numbers, wanted[0]))
        ]
        own = numbers[~np.isin(numbers, self._inputs)]
        if not own.size:  # An input is some form or part of many a stage.
            matches = [m for m in matches if (m.form, m.extent) == ("same", Extent.WHOLE)]
        elif len(numbers) == 1:
            matches = [m for m in matches if m.form == "same" or m.extent is Extent.WHOLE]
        # A counter, or a loop over an input, passes through many a right number on its way.
        only_last = not own.size or bool((numbers == numbers.round()).all())
        matches.sort(key=lambda match: (match.form != "same", match.extent.value))
        # Two stages can agree on one case, and so can a right formula and a wrong one.
        confirmed = (m for m in matches if self._is_confirmed(function, name, m, only_last))
        if found := next(confirmed, None):
            return found
        return matches[0] if matches and len(set(_irregular(own))) > 1 else None

    def _is_confirmed(self, function: str, name: str, match: Match, only_last: bool) -> bool:
        """Whether the variable holds the same stage in the other cases too."""
        pairs = zip(self._others, self._wanted[match.stage, match.form][1:], strict=True)
        enough = set(Extent) if match.extent is Extent.PART else {Extent.WHOLE, Extent.REORDERED}
        for recording, wanted in pairs:
            held = _values_of(recording, function, name)[-1 if only_last else 0 :]
            if not any(_extent(np.array(value.numbers), wanted) in enough for value in held):
                return False
        return bool(self._others)


def _values_of(recording: Recording, function: str, name: str) -> list[Value]:
    steps = (step for step in recording.steps if step.function == function)
    places = (step.variables[name] for step in steps if name in step.variables)
    return [recording.values[place] for place, _run in itertools.groupby(places)]


def _extent(numbers: np.ndarray, wanted: np.ndarray) -> Extent | None:
    if not 0 < len(numbers) <= len(wanted) or not np.isfinite(numbers).any():
        return None
    if len(numbers) == len(wanted) and _close(numbers, wanted).all():
        return Extent.WHOLE
    if not _close(numbers[0], wanted).any() or not _irregular(numbers).size:
        return None
    if len(numbers) == len(wanted):
        return Extent.REORDERED if _close(np.sort(numbers), np.sort(wanted)).all() else None
    return Extent.PART if _close(numbers[:, None], wanted).any(axis=1).all() else None


def _close(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    with np.errstate(all="ignore"):
        return np.asarray(np.isclose(ours, theirs, _RELATIVE_TOLERANCE, _ABSOLUTE_TOLERANCE))


def _irregular(numbers: np.ndarray) -> np.ndarray:
    """Those that are not near a multiple of a quarter, as so many numbers are."""
    quarters = 4 * numbers[np.isfinite(numbers)]
    found: np.ndarray = quarters[abs(quarters - quarters.round()) > 1e-4]
    return found
