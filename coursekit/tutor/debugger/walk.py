"""Runs a job's file under Python's own tracing, and calls a visitor at each step.

Two walks of one job take the same steps, so the prompt can go back to one by its number. Only the
file's own functions are entered: libraries, other answers and supplied steps are stepped over.
"""

import ast
import copy
import dis
import inspect
import itertools
import random
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FrameType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from coursekit.sandbox.case import Case
from coursekit.sandbox.job import Job
from coursekit.sandbox.supplied import starting_names
from coursekit.tutor.debugger.recording import Event
from coursekit.tutor.debugger.statements import Statement, statements_by_line

_OUTSIDE = Statement(0, 0)
_RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
_default_rng = np.random.default_rng


class Abandoned(BaseException):
    """A visitor raises it to end the walk."""


@dataclass(eq=False)
class Loop:
    statement: Statement
    round: int = 0


@dataclass(eq=False)
class Call:
    """One call of a function, or the file's top level, or the case."""

    frame: FrameType | None
    function: str = ""
    depth: int = 0
    statement: Statement | None = None
    """The one that has begun."""
    loops: list[Loop] = field(default_factory=list)


class Moment(NamedTuple):
    number: int
    event: Event
    statement: Statement
    call: Call
    round: int
    value: Any
    """What was returned, or raised."""


class Walk:
    def __init__(self, job: Job, visit: Callable[[Moment], None]) -> None:
        """With no case, the steps are the file's own: as a program if `job.cases` is None."""
        self._job, self._visit = job, visit
        self._case = job.cases[0] if job.cases else None
        self._module = ModuleType("__main__" if job.cases is None else "answer")
        self._module.__file__ = job.path
        self._case_names: dict[str, Any] = {}
        self._statements: dict[int, Statement] = {}
        self._numbers = itertools.count()
        self._outermost = Call(None)
        self._raised: tuple[BaseException, Call, Statement] | None = None
        self._names_when_raised: dict[str, Any] = {}
        self._is_visiting = False
        self.calls: list[Call] = []

    def run(self) -> BaseException | None:
        """Returns what the code raised."""
        _repeat_randomness()
        sys.modules[self._module.__name__], sys.breakpointhook = self._module, self._breakpoint
        try:
            value = self._run_code()
        except Abandoned:
            return None
        except BaseException as error:
            sys.settrace(None)
            self._emit(Event.RAISED, *self._place_of(error), error)
            return error
        sys.settrace(None)
        self._emit(Event.END, self._outermost, _OUTSIDE, value)
        return None

    def own_names(self, moment: Moment) -> dict[str, Any]:
        """The local variables. After an error, those of the comprehension that raised it too."""
        frame = moment.call.frame
        if frame is None:
            return dict(self._case_names if self._case else vars(self._module))
        names = dict(frame.f_locals)
        if moment.event is Event.RAISED:
            if self._raised and self._raised[0] is moment.value:
                names |= self._names_when_raised
            for inner, _line in traceback.walk_tb(moment.value.__traceback__):
                if inner.f_code.co_filename == self._job.path and not _is_stepped_through(inner):
                    names |= inner.f_locals
        return names

    @property
    def file_names(self) -> dict[str, Any]:
        return vars(self._module)

    def _place_of(self, error: BaseException) -> tuple[Call, Statement]:
        if self._raised and self._raised[0] is error:
            return self._raised[1:]
        # A RecursionError can strike in the tracing itself, which Python then turns off.
        begun = [(call, call.statement) for call in self.calls if call.statement]
        return begun[-1] if begun else (self._outermost, _OUTSIDE)

    def _run_code(self) -> Any:
        job, names = self._job, vars(self._module)
        names.update(starting_names(job))
        code = compile(job.source, job.path, "exec")
        self._statements = statements_by_line(ast.parse(job.source))
        if not self._case:
            sys.settrace(self._on_call)
            return exec(code, names)
        exec(code, names)
        return self._run_case(self._case)

    def _run_case(self, case: Case) -> Any:
        self._case_names = copy.deepcopy(dict(case.inputs))
        self._emit(Event.START, self._outermost, _OUTSIDE)
        statements, expression = case.compiled
        names = {**self.file_names, **self._case_names, "np": np}
        before = set(names) - set(case.inputs)
        sys.settrace(self._on_call)
        try:
            exec(statements, names)
            return eval(expression, names)
        finally:
            self._case_names = {name: names[name] for name in names if name not in before}

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename != self._job.path or self._is_visiting:
            return None
        if not _is_stepped_through(frame):
            return None
        if self.calls and (caller := self.calls[-1]).statement:
            self._emit(Event.CALLS, caller, caller.statement)
        function = "" if code.co_name == "<module>" else code.co_name
        self.calls.append(Call(frame, function, len(self.calls) + 1))
        if function:
            self._emit(Event.ENTERED, self.calls[-1], self._statement_at(frame))
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        call = self.calls[-1]
        if event == "line":
            self._move(call, self._statement_at(frame))
        elif event == "exception":
            if not (self._raised and self._raised[0] is argument[1]):
                self._raised = argument[1], call, self._statement_at(frame)
                # From Python 3.12 a comprehension has no frame, and its variables end with it.
                self._names_when_raised = dict(frame.f_locals)
        elif event == "return":
            if _is_returning(frame):
                self._return(call, argument)
            self.calls.pop()
        return self._on_event

    def _move(self, call: Call, new: Statement) -> None:
        old = call.statement
        if new is old and not new.is_one_line_loop:
            return
        if old and old.loop_end:
            self._after_loop_heading(call, old, new)
        elif old and not old.is_declaration:
            self._emit(Event.RAN, call, old)
        call.statement, loops = new, call.loops
        while loops and not loops[-1].statement.line <= new.line <= loops[-1].statement.loop_end:
            loops.pop()
        if new.loop_end and not (loops and loops[-1].statement is new):
            loops.append(Loop(new))

    def _after_loop_heading(self, call: Call, heading: Statement, new: Statement) -> None:
        if heading.last_line < new.line <= heading.loop_end:
            call.loops[-1].round += 1
            self._emit(Event.RAN, call, heading)
        else:
            self._emit(Event.LOOP_ENDED, call, heading, round=call.loops.pop().round)

    def _return(self, call: Call, value: Any) -> None:
        last = call.statement or _OUTSIDE
        if last.loop_end or not call.function:
            self._move(call, _OUTSIDE)
        if call.function:
            rounds = call.loops[-1].round if call.loops else 0
            call.loops.clear()
            self._emit(Event.RETURNED, call, last, value, rounds)

    def _breakpoint(self, *arguments: object, **options: object) -> None:
        if self.calls and not self._is_visiting and (call := self.calls[-1]).statement:
            self._emit(Event.BREAKPOINT, call, call.statement)
            if call.statement.is_breakpoint:
                call.statement = None  # This step stands for the line.

    def _statement_at(self, frame: FrameType) -> Statement:
        line = frame.f_lineno or 0
        return self._statements.get(line) or Statement(line, line)

    def _emit(
        self, event: Event, call: Call, statement: Statement, value: Any = None, round: int = 0
    ) -> None:
        if call.loops and event is not Event.LOOP_ENDED:
            round = call.loops[-1].round
        self._is_visiting = True
        self._visit(Moment(next(self._numbers), event, statement, call, round, value))
        self._is_visiting = False


def _is_stepped_through(frame: FrameType) -> bool:
    """A comprehension, lambda or generator is part of the line that uses it.

    A class's body, which is not optimised, only defines it.
    """
    code = frame.f_code
    if code.co_name.startswith("<"):
        return code.co_name == "<module>"
    return bool(code.co_flags & inspect.CO_OPTIMIZED) and not code.co_flags & _RESUMABLE


def _is_returning(frame: FrameType) -> bool:
    """Python reports a return of None also when an exception leaves a function."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN")


def _repeat_randomness() -> None:
    random.seed(0)
    np.random.seed(0)
    seeds = itertools.count()
    np.random.default_rng = lambda seed=None: _default_rng(next(seeds) if seed is None else seed)
