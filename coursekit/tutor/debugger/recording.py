"""The steps of one run, and the ways to move among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from coursekit.sandbox.job import Fault
from coursekit.text import printable

RESULT = "return"
"""The name under which a step lists what was returned. No variable can have it."""


class Event(StrEnum):
    START = "start"
    ENTERED = "entered"
    CALLS = "calls"
    RAN = "ran"
    LOOP_ENDED = "loop-ended"
    RETURNED = "returned"
    BREAKPOINT = "breakpoint"
    RAISED = "raised"
    END = "end"


class Value(NamedTuple):
    shape: str
    """Or its type, if it has none."""
    text: str
    numbers: Sequence[float]
    """Empty if there are too many."""


class Step(NamedTuple):
    """The state just after something happened."""

    number: int
    """Its place in the whole run, counting the steps that were left out."""
    event: Event
    line: int
    """0 outside the file: in the case that calls it, or after its end."""
    last_line: int
    function: str
    depth: int
    round: int
    """Of the innermost loop in this function, or 0."""
    variables: dict[str, int]
    """For each name, its place in `Recording.values`."""
    changed: Sequence[str]
    printed: str


@dataclass
class Recording:
    steps: Sequence[Step] = ()
    values: Sequence[Value] = ()
    result: Any = None
    """What the case gave, as a check would compare it."""
    fault: Fault | None = None
    was_stopped: bool = False
    """Whether it was still running when its time was up."""

    @classmethod
    def read(cls, sent: Any) -> "Recording":
        """The learner's code shares a process with the sender, so nothing is assumed."""
        try:
            values = [
                Value(printable(shape), printable(text), list(map(float, numbers)))
                for shape, text, numbers in sent["values"]
            ]
            steps = [_read_step(Step(*step), range(len(values))) for step in sent["steps"]]
            return cls(steps, values, sent["result"], was_stopped=bool(sent["was_stopped"]))
        except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
            return cls()

    def variables(self, step: Step) -> Iterator[tuple[str, Value]]:
        return ((name, self.values[place]) for name, place in step.variables.items())

    def left_out_before(self, position: int) -> int:
        return self.steps[position].number - self.steps[position - 1].number - 1 if position else 0

    def over(self, position: int, direction: int) -> int:
        """The nearest step further down the function, or further up it.

        That passes over the functions that it calls, and the other rounds of a loop.
        """
        here = self.steps[position]
        last = len(self.steps) - 1 if direction > 0 else 0
        for other in range(position + direction, last + direction, direction):
            step = self.steps[other]
            if step.depth < here.depth or not here.line:
                return other
            is_level = step.depth == here.depth and step.event is not Event.CALLS
            has_moved = (step.line - here.line) * direction > 0 or here.event is Event.CALLS
            if is_level and (has_moved or step.function != here.function):
                return other
        return last


def _read_step(sent: Step, places: range) -> Step:
    return Step(
        int(sent.number),
        Event(sent.event),
        int(sent.line),
        int(sent.last_line),
        printable(sent.function),
        int(sent.depth),
        int(sent.round),
        {printable(name): places[place] for name, place in sent.variables.items()},
        list(map(str, sent.changed)),
        printable(sent.printed),
    )
