"""The lines behind a mistake in an applied exercise, whose answers have no stages to follow."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence

from coursekit.tutor.flow import Flow
from coursekit.tutor.places import MOST_LINES
from coursekit.tutor.program import Function, Program


def lines_like(patterns: Sequence[str], source: bytes, case: str, starter: str) -> list[int]:
    """Of the code that this case can reach. A pattern that fits many lines points at none."""
    given = {ast.dump(part) for part in ast.parse(starter).body}
    texts = source.decode(errors="replace").splitlines()
    lines = {
        number: texts[number - 1].partition("#")[0]
        for part in _reached(ast.parse(source), case)
        if ast.dump(part) not in given
        for statement in getattr(part, "body", [part])
        if not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
        for number in range(statement.lineno, min(statement.end_lineno or 0, len(texts)) + 1)
    }
    fitting = ([n for n in sorted(lines) if re.search(words, lines[n])] for words in patterns)
    found = [number for some in fitting if len(some) <= MOST_LINES for number in some]
    if len(set(found)) == 1:
        found += _feeding(source, found[0])
    return list(dict.fromkeys(found))[:MOST_LINES]


def _feeding(source: bytes, line: int) -> list[int]:
    """The line that fits may be right, and be given the wrong thing."""
    with warnings.catch_warnings(action="ignore"):  # The compiler's, about the learner's code.
        flow = Flow(Program(source, "", {}))
    begun = [statement for statement in flow.statements if statement.lineno <= line]
    feeder = flow.feeder(begun[-1]) if begun else None
    return [feeder.lineno] if feeder else []


def _reached(tree: ast.Module, case: str) -> Iterator[ast.stmt]:
    """The functions and the variables of the file's top level."""
    named: dict[str, ast.stmt] = {}
    for part in tree.body:
        match part:
            case ast.Assign([ast.Name(name)]):
                named[name] = part
            case _ if isinstance(part, Function):
                named[part.name] = part
    wanted = re.findall(r"\w+", case)
    for name in wanted:
        if found := named.pop(name, None):
            wanted += [node.id for node in ast.walk(found) if isinstance(node, ast.Name)]
            yield found
