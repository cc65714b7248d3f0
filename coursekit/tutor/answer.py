"""A wrong answer as it stands: its traces, and the statements that they leave in doubt."""

import ast
from functools import cached_property

from coursekit.tutor.brief import Brief, Quantity
from coursekit.tutor.edits import called_name
from coursekit.tutor.flow import Flow, output, variable
from coursekit.tutor.matching import Matches
from coursekit.tutor.program import Function, Program
from coursekit.tutor.tracing import Tracer

_OPERATIONS = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.BoolOp, ast.Slice)
_HANDING_ON = {"array", "asarray", "list", "tuple", "float", "len", "range", "zip", "enumerate"}
_HANDING_ON |= {"zeros", "ones", "empty", "zeros_like", "copy", "tolist", "items", "values", "keys"}
_HANDING_ON |= {"column_stack", "vstack", "dict", "to_numpy", "DataFrame"}


class Answer:
    def __init__(self, program: Program, brief: Brief) -> None:
        self.program, self.brief = program, brief
        tracer = Tracer(program)
        self.traces = [tracer.trace(probe.case) for probe in brief.probes]
        self.trace = self.traces[0]

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.program)

    @cached_property
    def matches(self) -> Matches:
        return Matches(self.brief, self.traces)

    @cached_property
    def stages_found(self) -> list[Quantity]:
        return [stage for stage in self.brief.stages if self.matches.has_in_any_form(stage)]

    def ran(self, statement: ast.AST) -> bool:
        return any(trace.runs[statement] for trace in self.traces)

    @cached_property
    def in_play(self) -> list[ast.stmt]:
        """What ran or could have, in the order in which it was first reached."""
        reached = list(dict.fromkeys(s for trace in self.traces for s in trace.runs))
        entered = {self.program.function(statement) for statement in reached}
        passed_over = [s for s in self.flow.statements if self.program.function(s) in entered]
        declarations = (Function, ast.ClassDef, ast.Import, ast.ImportFrom)
        return [
            statement
            for statement in dict.fromkeys([*reached, *passed_over])
            if isinstance(statement, ast.stmt) and not isinstance(statement, declarations)
        ]

    def order(self, line: int) -> int:
        """When a line first gave a value."""
        return min((self._finished(s) for s in self.in_play if s.lineno == line), default=0)

    @cached_property
    def cleared(self) -> set[ast.stmt]:
        """Statements whose value the solution has too, and those that such a value comes from."""
        matches = self.matches
        known = [s for s in self.in_play if (node := output(s)) and matches.is_known(node)]
        proofs = [n for n in matches.digests if matches.is_known(n) and matches.is_telling(n)]
        # One right value clears neither a test, nor a bundle that holds others too.
        bundles = [s for s in self.in_play if isinstance(output(s), ast.Tuple | ast.Dict)]
        feeding = self.flow.upstream(proofs, stop=bundles)
        return {*known, *(s for s in feeding if not hasattr(s, "body"))}

    @cached_property
    def suspects(self) -> list[ast.stmt]:
        return [statement for statement in self.in_play if statement not in self.cleared]

    def region(self, node: ast.AST | None = None) -> list[ast.stmt]:
        """The suspects that do real work for an expression, or for the result, earliest first."""
        found = set(self.suspects)
        if node:
            own = [] if variable(node) else [self.program.statement(node)]
            found &= {*own, *self.flow.upstream([node], stop=self.cleared)}
        working = [statement for statement in self.in_play if statement in found]
        return sorted(filter(self._works, working), key=self._finished)

    def _finished(self, statement: ast.stmt) -> int:
        """A statement that calls a function ends after those of the function."""
        return self._value_order.get(output(statement), len(self._value_order))

    @cached_property
    def _value_order(self) -> dict[ast.AST | None, int]:
        return {node: position for position, node in enumerate(self.matches.digests)}

    def _works(self, statement: ast.stmt) -> bool:
        """Whether it does more than start, name, hand on or count something."""
        node = output(statement)
        if node is None or not self.ran(statement):
            return False
        if isinstance(statement, ast.AugAssign):
            return not isinstance(statement.value, ast.Constant)
        parts = list(ast.walk(node))
        is_bare = not any(isinstance(p, _OPERATIONS) or self._is_computing_call(p) for p in parts)
        return not is_bare and not _is_a_guard(statement)

    def _is_computing_call(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.Call):
            return False
        name = called_name(node)
        return name not in _HANDING_ON and name not in self.flow.functions


def _is_a_guard(statement: ast.stmt) -> bool:
    """`if total == 0: return 0`, or a choice by a word such as "macro"."""
    match statement:
        case ast.If(ast.Compare(_, [_], [ast.Constant(str())])):
            return True
        case ast.If(ast.Compare(_, [_], [ast.Constant(0)]), [ast.Return() | ast.Continue()]):
            return True
    return False
