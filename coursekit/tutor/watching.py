"""Sees what one edited statement works out, at a twentieth of the cost of a trace."""

import ast
import contextlib
from collections.abc import Iterator
from typing import Any

from coursekit.tutor.answer import Answer
from coursekit.tutor.candidates import Edit, Size
from coursekit.tutor.edits import but
from coursekit.tutor.flow import output
from coursekit.tutor.numbers import MOST_NUMBERS, digest, numbers_in
from coursekit.tutor.program import Change

_NAME = "__watch__"
_Storing = ast.Assign | ast.AnnAssign | ast.Return | ast.Expr


class Watch:
    def __init__(self, answer: Answer) -> None:
        self._program, self._cleared = answer.program, answer.cleared
        missing = (stage for stage in answer.brief.stages if stage not in answer.stages_found)
        self._wanted = {digests[0] for stage in missing for digests in stage.digests.values()}
        self._numbers: list[float] = []

    @contextlib.contextmanager
    def over(self, edit: Edit) -> Iterator[Change]:
        """The change with which to run the edit on the first probe."""
        statement = self._program.statement(edit.node)
        self._program.names[_NAME], self._numbers = self._record, []
        # A line that is right, or one given another variable, can be made to yield any stage.
        is_fair = statement not in self._cleared and edit.size is not Size.ADD and not edit.twins
        if not (is_fair and isinstance(statement, _Storing)):
            yield edit.change
            return
        with self._program.changed(edit.change):
            yield Change(statement, "value", _recorded(statement))

    @property
    def saw_a_missing_stage(self) -> bool:
        has_fractions = any(number % 0.25 for number in self._numbers)
        return has_fractions and digest(self._numbers) in self._wanted

    def _record(self, value: Any) -> Any:
        if len(self._numbers) < MOST_NUMBERS:
            self._numbers += numbers_in(value)
        return value


def _recorded(statement: _Storing) -> ast.AST | None:
    """Its value, with what it stores, returns or appends passed through the watch."""
    if not isinstance(node := output(statement), ast.expr):
        return statement.value
    name = ast.copy_location(ast.Name(_NAME, ast.Load()), node)
    call = ast.copy_location(ast.Call(name, [node], []), node)
    return call if node is statement.value else but(statement.value, args=[call])
