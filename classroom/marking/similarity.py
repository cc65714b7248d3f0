"""Finds answers that are nearly the same, whatever their names, comments and layout."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import TypeVar

from coursekit.course.exercise import Exercise

Owner = TypeVar("Owner")
Shape = frozenset[int]

# Up to this many lines, there are so few ways to write an answer that people meet by chance.
_FEW_STATEMENTS = 5
_RUN_LENGTH = 5
_LEAST_SHARED = 0.8
_FRAME = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Raise, ast.Pass)


def near_copies(
    exercise: Exercise, answers: Mapping[Owner, bytes]
) -> tuple[dict[Owner, list[Owner]], list[Owner]]:
    """Whose answers each one is like, and then those that are like the course's solution.

    The latter are left out of the former: all of them had that one source to hand.
    """
    given = _parsed(exercise.text.starter)
    solution = _shape(_parsed(exercise.solution.path.read_bytes()), given)
    owners: defaultdict[Shape, list[Owner]] = defaultdict(list)
    for owner, source in answers.items():
        if shape := _shape(_parsed(source), given):
            owners[shape].append(owner)
    like_the_solution = [
        owner for shape in list(owners) if _are_near(shape, solution) for owner in owners.pop(shape)
    ]
    near = {shape: list(same) for shape, same in owners.items()}
    for one, other in combinations(owners, 2):
        if _are_near(one, other):
            near[one] += owners[other]
            near[other] += owners[one]
    copies = {
        owner: [other for other in near[shape] if other != owner]
        for shape, same in owners.items()
        for owner in same
    }
    return copies, like_the_solution


def _are_near(one: Shape, other: Shape) -> bool:
    shared = len(one & other)
    return shared >= _LEAST_SHARED * (len(one) + len(other) - shared)


def _parsed(source: str | bytes) -> list[tuple[object, ...]]:
    """Its statements. The code is only parsed, and one that Python refuses has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_statements(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _statements(parent: ast.AST) -> Iterator[tuple[object, ...]]:
    for node in ast.iter_child_nodes(parent):
        match node:
            case ast.Expr(value=ast.Constant() | ast.Call(func=ast.Name(id="print"))):
                continue
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
                continue
            case ast.stmt() if not isinstance(node, _FRAME):
                yield tuple(_pieces(node))
        if not isinstance(node, ast.expr):
            yield from _statements(node)


def _pieces(node: ast.AST) -> Iterator[object]:
    """Without the statements inside it, or any name that the learner chose."""
    match node:
        case ast.Constant(value=value):
            yield repr(value)
        case ast.Attribute(value=ast.Name(id="self")):
            yield ast.Attribute
        case ast.Attribute(attr=name) | ast.keyword(arg=name):
            yield name
        case _:
            yield type(node)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt | ast.expr_context):
            yield from _pieces(child)


def _shape(statements: list[tuple[object, ...]], given: list[tuple[object, ...]]) -> Shape:
    """Its short runs of pieces. None spans two statements, so that their order does not count."""
    own = [statement for statement in statements if statement not in given]
    if len(own) <= _FEW_STATEMENTS:
        return frozenset()
    return frozenset(
        hash(statement[start : start + _RUN_LENGTH])
        for statement in own
        for start in range(max(len(statement) - _RUN_LENGTH, 0) + 1)
    )
