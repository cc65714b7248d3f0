"""Writes down the variables at each step of a walk, within bounds."""

import contextlib
import io
import itertools
import time
from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakKeyDictionary

from coursekit.sandbox.case import plain
from coursekit.sandbox.job import MEGABYTE, Job
from coursekit.text import shorten
from coursekit.tutor.debugger.recording import RESULT, Event, Step, Value
from coursekit.tutor.debugger.variables import data_among, describe, fingerprint
from coursekit.tutor.debugger.walk import Call, Loop, Moment, Walk

_MOST_STEPS, _MOST_BYTES, _MOST_VARIABLES = 2000, 2 * MEGABYTE, 100
_MOST_STEPS_OF_A_LOOP, _LEAST_ROUNDS = 300, 2
_MOST_BREAKPOINTS = 50
_MOST_PRINTED = 1000
"""Characters, at one step."""
_SHARE_TO_RECORD, _SHARE_TO_RUN = 0.2, 0.4
"""Of the job's CPU time."""


class Printed(io.TextIOBase):
    """Stands for standard output, and keeps the start of what is written."""

    text = ""

    def write(self, text: str, /) -> int:
        if len(self.text) <= _MOST_PRINTED:
            self.text += text[: _MOST_PRINTED + 1]
        return len(text)

    def take(self) -> str:
        text, self.text = self.text, ""
        return shorten(text, _MOST_PRINTED)


class Recorder:
    def __init__(self, job: Job, when_out_of_time: Callable[[], object]) -> None:
        self._walk, self._when_out_of_time = Walk(job, self._visit), when_out_of_time
        self._has_case = bool(job.cases)
        self._steps: list[Step] = []
        self._values: list[Value] = []
        self._places: dict[Hashable, int] = {}
        self._before: WeakKeyDictionary[Call, dict[str, int]] = WeakKeyDictionary()
        self._loop_starts: WeakKeyDictionary[Loop, int] = WeakKeyDictionary()
        self._skipped: tuple[Call, Loop] | None = None
        self._printed = Printed()
        self._result: Any = None
        self._bytes = self._breakpoints = 0
        self._start: float | None = None
        self._cpu_seconds = job.limits.cpu_seconds
        self._share_used, self._next_look = 0.0, 0.0

    def run(self) -> BaseException | None:
        with contextlib.redirect_stdout(self._printed), contextlib.redirect_stderr(self._printed):
            return self._walk.run()

    def sent(self) -> dict[str, Any]:
        """For `Recording.read`."""
        return {
            "steps": self._steps,
            "values": self._values,
            "result": self._result,
            "was_stopped": self._steps[-1].event not in (Event.END, Event.RAISED),
        }

    def _visit(self, moment: Moment) -> None:
        self._look_at_clock()
        is_out_of_time = self._share_used > _SHARE_TO_RUN
        if is_out_of_time or self._is_wanted(moment):
            self._keep(moment)
        if moment.event is Event.END:
            self._result = plain(moment.value)
        elif is_out_of_time and moment.event is not Event.RAISED:
            self._when_out_of_time()

    def _look_at_clock(self) -> None:
        """Counted from the first step, after the imports. The CPU's clock is slow to read."""
        if (now := time.monotonic()) >= self._next_look:
            self._next_look, used = now + 0.02, time.process_time()
            self._start = self._start or used
            self._share_used = (used - self._start) / self._cpu_seconds

    def _is_wanted(self, moment: Moment) -> bool:
        if moment.event in (Event.END, Event.RAISED):
            return True
        if moment.event is Event.BREAKPOINT:
            self._breakpoints += 1
            if self._breakpoints <= _MOST_BREAKPOINTS:
                return True
        is_full = len(self._steps) >= _MOST_STEPS or self._bytes >= _MOST_BYTES
        return not (is_full or self._share_used > _SHARE_TO_RECORD or self._is_in_long_loop(moment))

    def _is_in_long_loop(self, moment: Moment) -> bool:
        """Its later rounds are left out, so that there is room for what follows it."""
        if self._skipped:
            call, loop = self._skipped
            if loop in call.loops and call in self._walk.calls:
                return True
            self._skipped = None
        if moment.event is Event.RAN and moment.statement.loop_end:
            loop = moment.call.loops[-1]
            taken = len(self._steps) - self._loop_starts.setdefault(loop, len(self._steps))
            if taken > _MOST_STEPS_OF_A_LOOP and loop.round > _LEAST_ROUNDS:
                self._skipped = moment.call, loop
        return self._skipped is not None

    def _keep(self, moment: Moment) -> None:
        call, statement = moment.call, moment.statement
        variables = {name: self._place(value) for name, value in self._shown(moment).items()}
        before = self._before.get(call, {} if call.frame and not call.function else variables)
        changed = [name for name, place in variables.items() if before.get(name) != place]
        self._before[call] = variables
        printed = self._printed.take()
        self._bytes += len(printed) + sum(len(name) + 8 for name in variables)
        where = statement.line, statement.last_line, call.function, call.depth, moment.round
        self._steps.append(Step(moment.number, moment.event, *where, variables, changed, printed))

    def _shown(self, moment: Moment) -> dict[str, Any]:
        walk, frame = self._walk, moment.call.frame
        names = walk.own_names(moment)
        if frame:  # Those of the file that the function uses.
            used = (name for name in frame.f_code.co_names if name not in names)
            names = {n: walk.file_names[n] for n in used if n in walk.file_names} | names
        data = list(data_among(names, walk.file_names.get("__name__", "")))
        shown = dict(itertools.islice(data, _MOST_VARIABLES - 1))
        if len(data) > len(shown):
            shown["…"] = [name for name, _value in data[len(shown) :]]
        if moment.event is Event.RETURNED or (moment.event is Event.END and self._has_case):
            shown[RESULT] = moment.value
        return shown

    def _place(self, value: Any) -> int:
        key = fingerprint(value)
        if key not in self._places:
            self._places[key] = len(self._values)
            self._values.append(described := describe(value))
            self._bytes += len(described.text) + 20 * len(described.numbers)
        return self._places[key]
