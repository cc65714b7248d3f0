"""Things that a trace shows to have happened, and that right code does not do."""

import ast
import math
import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, cast

import numpy as np

from coursekit.tutor.answer import Answer
from coursekit.tutor.brief import LABEL_INPUTS, Finding, finding
from coursekit.tutor.crash import origin_of_zero
from coursekit.tutor.edits import called_name
from coursekit.tutor.flow import container, own_nodes, read, variable, written
from coursekit.tutor.numbers import numbers_in, shape_of
from coursekit.tutor.program import Function
from coursekit.tutor.values import code, written_out

_SMALLEST_POWER = -745
_RANDOM = {"rand", "randn", "randint", "random", "choice", "shuffle", "permutation", "uniform"}
_RANDOM |= {"normal", "integers", "sample", "randrange", "gauss", "random_sample"}


def faults(answer: Answer) -> Iterator[Finding]:
    """Each is a cause by itself, with no edit needed to confirm it."""
    if (chance := next(_chance(answer), None)) and _varies(answer):
        yield chance
    yield from _changed_argument(answer)
    yield from _kept_between_calls(answer)
    for statement in answer.in_play:
        if answer.ran(statement):
            yield from _return_in_a_loop(answer, statement)
            yield from _truncated(answer, statement)
            for node in own_nodes(statement):
                yield from _misread_operator(answer, node)
                yield from _column_against_flat(answer, node)
    yield from _no_return(answer)
    yield from _labels_out_of_order(answer)


def unsteadiness(answer: Answer) -> Iterator[Finding]:
    """Why the same input gives different results."""
    yield from _chance(answer)
    program, flow = answer.program, answer.flow
    for statement in filter(answer.ran, answer.in_play):
        function = program.function(statement)
        for name in sorted(written(statement)) if function else ():
            assert function
            with_defaults = function.args.args[
                len(function.args.args) - len(function.args.defaults) :
            ]
            is_rebound = isinstance(statement, ast.Assign) and variable(statement.targets[0])
            is_global = any(isinstance(s, ast.Global) and name in s.names for s in function.body)
            if name in (argument.arg for argument in with_defaults) and not is_rebound:
                yield finding("changed-default", function.lineno, statement.lineno, name=name)
            outside = flow.writers(name.removeprefix("self."))
            outside = [writer for writer in outside if program.function(writer) is None]
            if outside and (is_global or not is_rebound):
                yield finding("outlives-the-call", outside[0].lineno, statement.lineno, name=name)


def _chance(answer: Answer) -> Iterator[Finding]:
    for node in answer.trace.last:
        if isinstance(node, ast.Call) and called_name(node) in _RANDOM:
            yield finding("chance", node.lineno, code=code(node.func))


def _varies(answer: Answer) -> bool:
    again = Answer(answer.program, answer.brief).traces
    return any(repr(a.result) != repr(b.result) for a, b in zip(answer.traces, again, strict=True))


def _kept_between_calls(answer: Answer) -> Iterator[Finding]:
    """A list that is made with the model, and only ever added to."""
    program = answer.program
    for start in answer.in_play if answer.brief.probes[0].repeats_a_call else ():
        maker = program.function(start)
        for name in written(start) if maker and maker.name == "__init__" else ():
            later = [s for s in answer.flow.writers(name) if program.function(s) is not maker]
            is_only_added_to = not any(isinstance(s, ast.Assign) for s in later)
            if name.startswith("self.") and later and is_only_added_to:
                method = program.function(later[0])
                lines = start.lineno, later[0].lineno
                yield finding(
                    "kept-between-calls", *lines, name=name, method=method and method.name
                )


def underflow(answer: Answer) -> Finding | None:
    """A product of many numbers, or the exp of a very negative one, that came out as 0."""
    trace = answer.trace
    is_broken = trace.error or not math.isfinite(sum(numbers_in(trace.result)))
    if trace.error and not re.search("division|domain|positive", str(trace.error)):
        return None
    for node, values in trace.values.items():
        if not any(0 in value for value in values):
            continue
        match node:
            case ast.AugAssign(_, ast.Mult(), factor) | ast.BinOp(_, ast.Mult(), factor):
                tiniest = min(filter(None, map(abs, trace.numbers(node))), default=1)
                if len(values) > 100 and tiniest < 1e-30 and 0 not in trace.numbers(factor):
                    return finding("product-underflows", node.lineno)
            case ast.Call(ast.Attribute(owner, "prod"), arguments):
                factors = trace.numbers(arguments[0] if arguments else owner)
                if len(factors) > 100 and 0 not in factors:
                    return finding("product-underflows", node.lineno)
            case ast.Call(_, [power]) if called_name(node) == "exp" and is_broken:
                powers = trace.numbers(power)
                # After a shift the largest power is 0, and the others may well vanish.
                if 0 not in powers and -math.inf < min(powers, default=0) < _SMALLEST_POWER:
                    return finding("exp-underflows", node.lineno, value=written_out(min(powers)))
    return None


def first_bad_number(answer: Answer) -> Finding | None:
    """Where the NaN or the infinity in the result was born."""
    trace = answer.trace
    if math.isfinite(sum(numbers_in(trace.result))):
        return None
    births = []
    for node, values in trace.not_finite.items():
        assert isinstance(node, ast.expr | ast.stmt)
        inner = [n for part, numbers in values.items() if part is not node for n in numbers]
        own = values[node]
        is_new_nan = any(map(math.isnan, own)) and not any(map(math.isnan, inner))
        if inner and (is_new_nan or all(map(math.isfinite, inner))):
            births.append((node, values))
    for node, values in births:
        match node:
            case ast.BinOp(_, ast.Div(), bottom) | ast.AugAssign(_, ast.Div(), bottom):
                if 0 in values.get(bottom, ()):
                    return _zero("divides-by-zero", answer, node, bottom)
            case ast.Call(_, [argument]) if called_name(node).startswith("log"):
                if min(values.get(argument, [1])) < 0:
                    return finding("log-of-negative", node.lineno, code=code(argument))
                if 0 in values.get(argument, ()):
                    return _zero("log-of-zero", answer, node, argument)
            case ast.Call(_, [argument]) if called_name(node) == "exp":
                value = written_out(max(values.get(argument, [0])))
                return finding("exp-overflows", node.lineno, value=value)
        return finding("not-finite", node.lineno, code=code(node))
    return None


def _zero(kind: str, answer: Answer, node: ast.expr | ast.stmt, operand: ast.AST) -> Finding:
    origin = origin_of_zero(answer.flow, answer.trace, operand)
    return finding(kind, node.lineno, *origin, code=code(operand))


def _changed_argument(answer: Answer) -> Iterator[Finding]:
    case = answer.brief.probes[0].case
    # It can only matter to a case that uses the input again.
    if answer.trace.changed_input and answer.brief.probes[0].repeats_a_call:
        name, statement, after = answer.trace.changed_input
        assert isinstance(statement, ast.stmt)
        aliases = [w for n in written(statement) for w in answer.flow.writers(n, statement)]
        lines = [statement.lineno, *(w.lineno for w in aliases if name in read(w))]
        before = written_out(case.inputs[name])
        yield finding(
            "changed-argument", *lines, name=name, before=before, after=written_out(after)
        )


def _return_in_a_loop(answer: Answer, loop: ast.stmt) -> Iterator[Finding]:
    if not isinstance(loop, ast.For | ast.While) or not answer.trace.runs[loop.body[0]]:
        return
    can_go_on = any(isinstance(node, ast.Continue) for node in ast.walk(loop))
    if not can_go_on and (ending := _always_returns(loop.body)):
        yield finding("return-in-loop", ending.lineno, loop=loop.lineno)


def _always_returns(block: list[ast.stmt]) -> ast.stmt | None:
    match block[-1:]:
        case [ast.Return() as last]:
            return last
        case [ast.If(_, body, orelse)]:
            return _always_returns(body) and _always_returns(orelse)
    return None


def _truncated(answer: Answer, statement: ast.stmt) -> Iterator[Finding]:
    match statement:
        case ast.Assign([ast.Subscript() as target], value) | ast.AugAssign(
            ast.Subscript() as target, ast.Add() | ast.Sub(), value
        ):
            array = answer.trace.last.get(target.value)
            is_whole = isinstance(array, np.ndarray) and array.dtype.kind in "iu"
            if is_whole and any(number % 1 for number in answer.trace.numbers(value)):
                name = code(container(target))
                made = [writer.lineno for writer in answer.flow.writers(name, statement)[:1]]
                yield finding("truncated", *made, statement.lineno, code=name)


def _misread_operator(answer: Answer, node: ast.AST) -> Iterator[Finding]:
    last = answer.trace.last
    match node:
        case ast.BinOp(_, ast.BitXor(), ast.Constant() | ast.UnaryOp()) if node in last:
            yield finding(
                "caret-value", node.lineno, code=code(node), value=written_out(last[node])
            )
        case ast.Compare(left, [ast.Is() | ast.IsNot()], [right]):
            is_none = isinstance(right, ast.Constant) and right.value is None
            values = [last.get(side) for side in (left, right)]
            if not is_none and any(isinstance(v, np.generic | np.ndarray) for v in values):
                yield finding("is-for-equals", node.lineno, code=code(node))


def _column_against_flat(answer: Answer, node: ast.AST) -> Iterator[Finding]:
    if not isinstance(node, ast.BinOp) or isinstance(node.op, ast.MatMult):
        return
    if "None" in ast.unparse(node) or "newaxis" in ast.unparse(node):
        return  # A new axis, written on the spot, asks for every pair.
    shapes = [[shape_of(t.last.get(n)) for n in (node.left, node.right)] for t in answer.traces]
    sizes = [max((left or (0,))[0], 2) for left, _right in shapes]
    if all(set(pair) == {(n,), (n, 1)} for pair, n in zip(shapes, sizes, strict=True)):
        (left, right), result = shapes[0], (sizes[0], sizes[0])
        facts = {"code": code(node), "left": left, "right": right, "result": result}
        column = node.left if len(left or ()) == 2 else node.right
        made = [statement.lineno for statement in answer.flow.sources(column)[:1]]
        yield finding("column-against-flat", node.lineno, *made, **facts)


def _labels_out_of_order(answer: Answer) -> Iterator[Finding]:
    """When the right numbers come out in the wrong places."""
    probe, trace = answer.brief.probes[0], answer.trace
    ours, theirs = (sorted(numbers_in(value)) for value in (probe.expected, trace.result))
    if len(set(ours)) < 2 or len(ours) != len(theirs) or not probe.group.agrees(theirs, ours):
        return
    inputs = probe.case.inputs
    labels = {label for name in LABEL_INPUTS for label in inputs.get(name, ())}
    for node, value in trace.last.items():
        name, found = variable(node), _labels_in(value)
        if name and len(found) == len(labels) and set(found) == labels and found != sorted(found):
            filling = [s.lineno for s in answer.flow.writers(name) if trace.runs[s]]
            loops = [s.lineno for s in answer.in_play if isinstance(s, ast.For) and name in read(s)]
            lines = filling[-1:] + loops
            yield finding("unsorted-labels", *lines, name=name, labels=written_out(found))


def _labels_in(value: object) -> list[Any]:
    is_flat_array = isinstance(value, np.ndarray) and value.ndim == 1
    if not (is_flat_array or isinstance(value, list | dict | set)):
        return []
    return [item for item in cast(Iterable[Any], value) if isinstance(item, Hashable)]


def _no_return(answer: Answer) -> Iterator[Finding]:
    if answer.trace.result is not None or answer.trace.error or answer.trace.is_cut:
        return
    name = answer.brief.probes[0].case.subject.rpartition(".")[2]
    for function in answer.flow.statements:
        if isinstance(function, Function) and function.name == name:
            returns = [s for s in ast.walk(function) if isinstance(s, ast.Return)]
            taken = [s for s in returns if answer.trace.runs[s]]
            place = (taken or returns or function.body)[-1]
            yield finding(
                "returns-none" if taken else "ends-without-return", place.lineno, name=name
            )
