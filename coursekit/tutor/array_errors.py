"""What numpy's errors mean: arrays in conditions, shapes that clash, and lists as arrays."""

import ast
import re
from itertools import islice
from typing import Any

import numpy as np

from coursekit.tutor.brief import Finding, finding
from coursekit.tutor.crash import Crash
from coursekit.tutor.error_rules import Rules, about
from coursekit.tutor.flow import called_name, container, own_nodes, variable
from coursekit.tutor.numbers import shape_of
from coursekit.tutor.values import code

RULES = Rules()


@RULES.on("truth value of an? .* is ambiguous")
def _array_in_a_condition(crash: Crash) -> Finding | None:
    # Python points at different nodes in different versions, so look at the whole statement.
    nodes = [crash.statement, *own_nodes(crash.statement)] if crash.statement else []
    for node in nodes:
        tests: list[ast.expr] = []
        match node:
            case ast.BoolOp(_, [first, *_]) if crash.is_array(first):
                return about("and-on-arrays", crash, first)
            case ast.Compare(_, [_, _, *_], [ast.BinOp(_, ast.BitAnd() | ast.BitOr()), *_]):
                return finding("mask-brackets")
            case ast.Compare(left, [_, _, *_], others) if any(map(crash.is_array, (left, *others))):
                return finding("chained-on-arrays", code=code(node))
            case ast.Call(ast.Name("max" | "min" as name), arguments) if node is crash.node:
                array = next(filter(crash.is_array, arguments), None)
                return about("built-in-on-arrays", crash, array, name=name) if array else None
            case ast.If(test) | ast.While(test) | ast.IfExp(test):
                tests = [test]
            case ast.comprehension():
                tests = node.ifs
        for test in tests:
            compared = [n for n in ast.walk(test) if isinstance(n, ast.Compare)]
            sides = [
                side for n in compared if crash.is_array(n) for side in (n.left, *n.comparators)
            ]
            if array := next(filter(crash.is_array, [*sides, test]), None):
                return about("array-in-a-condition", crash, array)
    return None


@RULES.on("bitwise_(and|or)|for [&|]:")
def _mask_brackets(crash: Crash) -> Finding | None:
    is_compared = crash.node and isinstance(crash.program.parent(crash.node), ast.Compare)
    return finding("mask-brackets") if is_compared else None


@RULES.on(
    "unsupported operand|multiply sequence|only concatenate|bad operand|not supported between"
)
def _list_in_arithmetic(crash: Crash) -> Finding | None:
    node = crash.operand(lambda value: isinstance(value, list | tuple))
    return about("list-as-array", crash, node) if node else None


@RULES.on("could not broadcast input array")
def _does_not_fit(crash: Crash) -> Finding | None:
    match crash.statement, re.search(r"into shape (\(.*\))", crash.text):
        case ast.Assign([ast.Subscript() as place], stored), room if room and crash.has(stored):
            return about("does-not-fit", crash, stored, place=code(place), shape=room[1])
    return None


@RULES.on("could not convert string to float|invalid literal for int")
def _text_for_a_number(crash: Crash) -> Finding | None:
    if (place := crash.subscript) and crash.is_array(array := container(place)):
        return finding("text-in-numbers", *crash.origin(array), code=code(array))
    return None


@RULES.on("could not convert string to float|Cannot cast array data from dtype..<U")
def _text_among_the_data(crash: Crash) -> Finding | None:
    node = crash.operand(_holds_text)
    if node and isinstance(crash.node, ast.Call):
        return about("holds-text", crash, node, name=called_name(crash.node))
    return None


def _holds_text(value: Any) -> bool:
    is_a_table = hasattr(value, "dtypes") or isinstance(value, np.ndarray | list)
    return is_a_table and any(isinstance(cell, str) for cell in np.asarray(value, object).flat)


@RULES.on("Cannot interpret '\\d+' as a data type")
def _shape_not_bracketed(crash: Crash) -> Finding | None:
    call = crash.node
    if isinstance(call, ast.Call) and called_name(call) in ("zeros", "ones", "empty"):
        return finding("shape-in-parts", name=code(call.func))
    return None


@RULES.on("zero-dimensional arrays cannot be concatenated")
def _number_joined(crash: Crash) -> Finding | None:
    parts = (part for joined in crash.operands for part in getattr(joined, "elts", ()))
    node = next((part for part in parts if shape_of(crash.value(part)) == ()), None)
    return about("not-a-sequence", crash, node) if node else None


@RULES.on("could not be broadcast|non-broadcastable|mismatch in its core|not aligned")
def _shapes(crash: Crash) -> Finding | None:
    # With more arrays than two, the clash is somewhere inside the function that is called.
    pair = [node for node in crash.operands if shape_of(crash.value(node))]
    if len(pair) != 2 or isinstance(crash.node, ast.Subscript):
        return None
    facts: dict[str, Any] = {}
    for side, node in zip(("left", "right"), pair, strict=True):
        facts |= {side: code(node), f"{side}_shape": shape_of(crash.value(node))}
    is_product = re.search("core dimension|not aligned", crash.text)
    kind = "product-shapes" if is_product else "broadcast"
    return finding(kind, *crash.origin(*reversed(pair)), **facts)


@RULES.on("inhomogeneous")
def _ragged(crash: Crash) -> Finding | None:
    node = crash.operand(lambda value: isinstance(value, list | tuple))
    if not node:
        return None
    shapes = dict.fromkeys(str(shape_of(part)) for part in crash.value(node))
    shown = ", ".join(islice(shapes, 3))
    return finding("ragged", *crash.origin(node), code=code(node), shapes=shown)


@RULES.on("setting an array element with a sequence|can be converted to Python scalars")
def _array_for_a_number(crash: Crash) -> Finding | None:
    if isinstance(call := crash.node, ast.Call) and (node := crash.operand(shape_of)):
        return about("needs-one-number", crash, node, name=code(call.func))
    if isinstance(crash.statement, ast.Assign | ast.AugAssign):
        stored = crash.statement.value
        inner = next((n for n in ast.walk(stored) if variable(n) and crash.is_array(n)), stored)
        if crash.is_array(stored):
            same = shape_of(crash.value(inner)) == shape_of(crash.value(stored))
            return about("one-cell", crash, inner if same else stored)
    return None


@RULES.on("must be real number, not list")
def _list_for_a_number(crash: Crash) -> Finding | None:
    return _array_for_a_number(crash)


@RULES.on("Cannot cast ufunc .* output")
def _integer_array(crash: Crash) -> Finding | None:
    if isinstance(crash.statement, ast.AugAssign):
        target = container(crash.statement.target)
        return finding("integer-array", *crash.origin(target), code=code(target))
    return None
