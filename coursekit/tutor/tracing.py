"""Runs a program with every expression wrapped, to see the values that are never stored too."""

import ast
import copy
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from coursekit.sandbox.case import Case
from coursekit.tutor.numbers import numbers_in
from coursekit.tutor.program import Program, Run

MOST_STEPS = 300_000
"""For all the traces of one tracer together."""
_MOST_KEPT = 300
"""Values, for each expression."""
_TRACED = (
    ast.Name,
    ast.Attribute,
    ast.Subscript,
    ast.Call,
    ast.BinOp,
    ast.UnaryOp,
    ast.Compare,
    ast.BoolOp,
    ast.IfExp,
    ast.ListComp,
    ast.DictComp,
    ast.List,
    ast.Tuple,
    ast.Dict,
)
# Wrapping these would break them, or tell nothing.
_LEFT_ALONE = (ast.pattern, ast.JoinedStr, ast.arguments, ast.Import, ast.ImportFrom)


class _TooLong(BaseException):
    pass


@dataclass
class Trace:
    values: dict[ast.AST, list[list[float]]] = field(default_factory=dict)
    """The numbers in each value that an expression took. For `x += y`, those of the new `x`."""
    last: dict[ast.AST, Any] = field(default_factory=dict)
    runs: Counter[ast.AST] = field(default_factory=Counter)
    not_finite: dict[ast.AST, dict[ast.AST, Any]] = field(default_factory=dict)
    """Operations that gave NaN or infinity, each with its own value and those of its parts."""
    changed_input: tuple[str, ast.AST, Any] | None = None
    """The first input to change, the statement that changed it, and its new value."""
    result: Any = None
    error: Exception | None = None
    is_cut: bool = False

    def numbers(self, node: ast.AST) -> list[float]:
        return [number for value in self.values.get(node, ()) for number in value]


class Tracer:
    """For the program as it stands when this is made."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._nodes: list[tuple[ast.AST, ast.AST]] = []
        """Each with its statement."""
        self._steps_left = MOST_STEPS
        self._within: ast.AST = program.tree
        tree = ast.fix_missing_locations(self._instrument(program.tree))
        self._code = compile(tree, program.path, "exec")

    def trace(self, case: Case | None) -> Trace:
        self._program.run = Run(case)
        recorder = _Recorder(self._nodes, case, self._steps_left)
        names = {**self._program.names, "__value__": recorder.value, "__step__": recorder.step}
        try:
            with np.errstate(all="ignore"):
                exec(self._code, names)
                if case:
                    recorder.trace.result = case.evaluate(names, recorder.inputs)
                    recorder.look_at_inputs()
        except _TooLong:
            recorder.trace.is_cut = True
        except Exception as error:
            recorder.trace.error = error
        self._steps_left = recorder.steps_left
        return recorder.trace

    def _call(self, name: str, node: ast.AST, *arguments: ast.expr) -> ast.expr:
        self._nodes.append((node, self._within))
        number = ast.Constant(len(self._nodes) - 1)
        return ast.copy_location(
            ast.Call(ast.Name(name, ast.Load()), [number, *arguments], []), node
        )

    def _instrument(self, node: Any, *, is_called: bool = False) -> Any:
        """A copy, so that the trace can refer to the program's own nodes."""
        if isinstance(node, list):
            if node and isinstance(node[0], ast.stmt):
                return [part for statement in node for part in self._statement(statement)]
            return [self._instrument(part) for part in node]
        if not isinstance(node, ast.AST) or isinstance(node, _LEFT_ALONE) or not node._fields:
            return node
        new = copy.copy(node)
        for name, value in ast.iter_fields(node):
            setattr(new, name, self._instrument(value, is_called=name == "func"))
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if isinstance(new, _TRACED) and is_read and not (is_called and _is_super(node)):
            return self._call("__value__", node, new)
        return new

    def _statement(self, statement: ast.stmt) -> list[ast.stmt]:
        outer, self._within = self._within, statement
        try:
            return self._with_steps(statement, self._instrument(statement))
        finally:
            self._within = outer

    def _with_steps(self, statement: ast.stmt, new: ast.stmt) -> list[ast.stmt]:
        if isinstance(statement, ast.ImportFrom | ast.Global | ast.Nonlocal):
            return [new]
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            return [new]
        parts = [ast.Expr(self._call("__step__", statement)), new]
        if isinstance(statement, ast.AugAssign):
            target = copy.copy(statement.target)
            target.ctx = ast.Load()
            parts.append(ast.Expr(self._call("__value__", statement, target)))
        return parts


def _is_super(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "super"


class _Recorder:
    def __init__(self, nodes: list[tuple[ast.AST, ast.AST]], case: Case | None, steps: int) -> None:
        self.trace = Trace()
        self.inputs = copy.deepcopy(dict(case.inputs)) if case else {}
        self._nodes, self.steps_left = nodes, steps
        self._statement: ast.AST | None = None
        self._watched: dict[str, tuple[Callable[[], bytes], bytes]] = {
            name: (value.tobytes, value.tobytes())
            for name, value in self.inputs.items()
            if isinstance(value, np.ndarray)
        }

    def step(self, number: int) -> None:
        self._count()
        self.look_at_inputs()
        self._statement = self._nodes[number][1]
        self.trace.runs[self._statement] += 1

    def value(self, number: int, value: Any) -> Any:
        self._count()
        (node, self._statement), trace = self._nodes[number], self.trace
        previous, trace.last[node] = trace.last.get(node), value
        kept = trace.values.setdefault(node, [])
        is_operation = isinstance(node, ast.BinOp | ast.Call | ast.AugAssign)
        # A long list that a loop reads again and again has been seen once.
        is_seen = kept and len(kept[-1]) > _MOST_KEPT and value is previous
        if is_operation or (len(kept) < _MOST_KEPT and not is_seen):
            numbers = numbers_in(value)
            if not isinstance(value, np.ndarray):
                self.steps_left -= len(numbers) // 4  # Going through a long list is work too.
            kept[_MOST_KEPT - 1 :] = []
            kept.append(numbers)
            if is_operation and not math.isfinite(sum(numbers)) and node not in trace.not_finite:
                parts = (part for part in ast.walk(node) if part in trace.last)
                trace.not_finite[node] = {part: numbers_in(trace.last[part]) for part in parts}
        return value

    def look_at_inputs(self) -> None:
        if self._statement and not self.trace.changed_input:
            for name, (now, before) in self._watched.items():
                if now() != before:
                    self.trace.changed_input = name, self._statement, self.inputs[name].copy()

    def _count(self) -> None:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise _TooLong
