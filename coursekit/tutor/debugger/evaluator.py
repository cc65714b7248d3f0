"""Runs a file as far as one step, and stays there to evaluate the learner's lines."""

import ast
import contextlib
import copy
import difflib
import sys
import traceback
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from coursekit.sandbox.job import Job, Turn
from coursekit.sandbox.supplied import starting_names
from coursekit.tutor import errors
from coursekit.tutor.crash import Crash
from coursekit.tutor.debugger.recorder import Printed
from coursekit.tutor.debugger.recording import Event
from coursekit.tutor.debugger.walk import Abandoned, Moment, Walk
from coursekit.tutor.flow import Flow
from coursekit.tutor.program import Program
from coursekit.tutor.tracing import Tracer
from coursekit.tutor.values import message_of

_FILE = "<prompt>"
_LONGEST_ERROR = 600


class Line(NamedTuple):
    text: str
    step: int | None
    """The step's number. With None, the file is not run."""


class Evaluator:
    def __init__(self, job: Job, turn: Turn) -> None:
        self._job, self._turn = job, turn
        self._output = sys.stdout
        self._own: dict[str, Any] = {}
        """What the learner's lines have defined. At another step, the file's names come first."""
        self._line: Line = turn(lambda: None)
        self._walk: Walk | None = None

    def run(self) -> None:
        while True:
            if self._line.step is None:
                inputs = self._job.cases[0].inputs if self._job.cases else {}
                self._stay({**starting_names(self._job), **copy.deepcopy(dict(inputs))})
                continue
            self._walk = Walk(self._job, self._visit)
            with (
                contextlib.redirect_stdout(Printed()),
                contextlib.redirect_stderr(Printed()),
                contextlib.suppress(Abandoned),
            ):
                self._walk.run()

    def _visit(self, moment: Moment) -> None:
        is_last = moment.event in (Event.END, Event.RAISED)
        if (walk := self._walk) and (moment.number == self._line.step or is_last):
            self._walk = None  # A bare `except:` can keep the walk going after this.
            sys.settrace(None)
            with contextlib.redirect_stdout(self._output), contextlib.redirect_stderr(self._output):
                self._stay(walk.file_names | walk.own_names(moment))
            raise Abandoned

    def _stay(self, given: dict[str, Any]) -> None:
        """Until a line comes for another step."""
        names, step = {"np": np, **self._own, **given}, self._line.step
        while self._line.step == step:
            self._line = self._turn(partial(self._evaluate, self._line.text, names))
        self._own = {
            name: value
            for name, value in names.items()
            if name not in given or value is not given[name]
        }

    def _evaluate(self, text: str, names: dict[str, Any]) -> dict[str, Any] | None:
        """An error and what it means, if there is one. Values are printed."""
        names.pop("__warningregistry__", None)  # Or a warning would show only once.
        try:
            if text.partition("#")[0].strip():
                exec(compile(text.strip() + "\n", _FILE, "single"), names)
        except (MemoryError, PermissionError):
            raise  # The sandbox has words for its limits.
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == self._job.path]
            if lines:
                return {"error": _summary(error), "line": lines[-1]}
            if isinstance(error, NameError):  # The file may well give it a value later.
                alike = difflib.get_close_matches(str(error.name), list(names), 1)
                return {"error": _summary(error), "unknown": [error.name, *alike]}
            return {"error": _summary(error), "meaning": _meaning(text.strip(), names, error)}
        return None


def _summary(error: Exception) -> str:
    message = error.msg if isinstance(error, SyntaxError) else message_of(error)
    return f"{type(error).__name__}: {message}".removesuffix(": ")[:_LONGEST_ERROR]


def _meaning(text: str, names: dict[str, Any], error: Exception) -> dict[str, Any] | None:
    """The tutor runs the line once more, on copies, to see the values in it."""
    with contextlib.suppress(Exception):
        used = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
        copies = {name: _copy(names[name]) for name in used & set(names)}
        program = Program(text, _FILE, names | copies)
        with contextlib.redirect_stdout(Printed()), contextlib.redirect_stderr(Printed()):
            trace = Tracer(program).trace(None)
        if repr(trace.error) == repr(error):
            found = errors.explain(Crash(program, Flow(program), trace))
            return asdict(found) if found else None
    return None


def _copy(value: Any) -> Any:
    return value if isinstance(value, type(np)) else copy.deepcopy(value)
