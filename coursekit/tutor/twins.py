"""A slip is often copied to the next line. Then only the same edit on each of them mends it."""

import ast
from collections.abc import Callable, Iterator, Sequence

from coursekit.tutor.edits import replaced
from coursekit.tutor.flow import own_nodes

_MOST_TWINS = 4
Rewrites = Callable[[ast.AST], Sequence[tuple[str, ast.AST]]]


def twins_from(statement: ast.stmt, block: Sequence[ast.stmt]) -> list[ast.stmt]:
    """It and the statements straight after it that are built alike, if it is their first."""
    position = block.index(statement)
    if not isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr):
        return []
    if position and _are_alike(block[position - 1], statement):
        return []
    twins: list[ast.stmt] = [statement]
    for other in block[position + 1 : position + _MOST_TWINS]:
        if not _are_alike(statement, other):
            break
        twins.append(other)
    return twins if len(twins) > 1 else []


def edited_alike(
    twins: Sequence[ast.stmt], rewrites: Rewrites
) -> Iterator[tuple[str, ast.AST, list[ast.stmt]]]:
    """Each edit's kind, its place in the first twin, and all the twins with it made."""
    for nodes in zip(*map(own_nodes, twins), strict=True):
        options = list(map(rewrites, nodes))
        if len(set(map(len, options))) > 1:
            continue
        for edits in zip(*options, strict=True):
            parts = zip(twins, nodes, edits, strict=True)
            yield edits[0][0], nodes[0], [replaced(twin, {old: e[1]}) for twin, old, e in parts]


def _are_alike(one: ast.stmt, other: ast.stmt) -> bool:
    return _outline(one) == _outline(other)


def _outline(statement: ast.stmt) -> list[type]:
    """Without its names, numbers and operators."""
    signs = (ast.operator, ast.cmpop)
    return [
        ast.AST if isinstance(n, signs) else type(n) for n in (statement, *own_nodes(statement))
    ]
