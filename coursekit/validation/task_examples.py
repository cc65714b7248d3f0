"""Runs the examples of an exercise's task, which are written `call  # result`."""

import ast
import re
from collections.abc import Iterator
from types import ModuleType

import numpy as np

from coursekit.compare import Tolerance, mismatch
from coursekit.course.folder import Page
from coursekit.course.source import CourseError
from coursekit.i18n import _
from coursekit.sandbox.case import plain
from coursekit.text import shorten

_FENCE = re.compile(r"^```python *\n(.*?)^```", re.S | re.M)


def false_examples(page: Page, solution: ModuleType) -> Iterator[CourseError]:
    """Later examples may use the variables of earlier ones."""
    names, statements = {**vars(solution), "np": np}, list(_statements(page))
    if not any(claim for _statement, claim in statements):
        return
    for statement, claim in statements:
        try:
            if not (claim and isinstance(statement, ast.Expr)):
                exec(compile(ast.Module([statement], []), "<task>", "exec"), names)
                continue
            call = compile(ast.Expression(statement.value), "<task>", "eval")
            with np.errstate(all="ignore"):
                actual = plain(eval(call, names))
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            message = _("This example fails: {cause}").format(cause=cause)
            yield CourseError(page.path, statement.lineno, message)
            return
        if mismatch(actual, plain(ast.literal_eval(claim)), _rounding(claim)):
            message = _("This example says {claim}, but the solution gives {value}.")
            message = message.format(claim=claim, value=shorten(repr(actual), 200))
            yield CourseError(page.path, statement.lineno, message)


def _statements(page: Page) -> Iterator[tuple[ast.stmt, str]]:
    """Each with the result that it claims, if any. A fence that is only a sketch has none."""
    lines = page.text.split("\n")
    for fence in _FENCE.finditer(page.text):
        above = "\n" * page.text.count("\n", 0, fence.start(1))
        for statement in _parsed(above + fence[1]):
            rest = lines[(statement.end_lineno or 1) - 1].encode()[statement.end_col_offset :]
            claim = rest.decode().partition("#")[2].strip()
            yield statement, claim if isinstance(statement, ast.Expr) and _is_value(claim) else ""


def _parsed(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:
        return []


def _is_value(comment: str) -> bool:
    try:
        ast.literal_eval(comment)
    except (SyntaxError, ValueError, TypeError):
        return False
    return True


def _rounding(claim: str) -> Tolerance:
    """A result with two or more decimals counts as rounded."""
    decimals = max(map(len, re.findall(r"\.(\d+)", claim)), default=0)
    return Tolerance(absolute=0.501 * 10**-decimals) if decimals >= 2 else Tolerance()
