"""A step of the debugger: its code, and its variables as a table."""

import re
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual.strip import Strip

from classroom.learner.source import decode
from coursekit.i18n import _
from coursekit.tutor.debugger.recording import Step
from coursekit.tutor.debugger.wording import Row
from tui.render import theme, typeset

_MARK_STYLES = {True: theme.ACCENT, False: theme.WRONG, None: theme.MUTED}
_WIDEST_NAME, _WIDEST_SHAPE, _NARROWEST_VALUE = 22, 18, 20


def source_lines(source: bytes) -> list[str]:
    """As Python numbers them."""
    return decode(b"\n".join(source.splitlines())).split("\n")


def code_of(step: Step, lines: Sequence[str]) -> Sequence[str]:
    return lines[step.line - 1 : step.last_line] if step.line else []


def variable_lines(rows: Sequence[Row], width: int, *, wraps: bool = False) -> list[Strip]:
    """A line for each, or with `wraps` as many as its value needs."""
    names = min(max((cell_len(row.name) for row in rows), default=0), _WIDEST_NAME)
    shapes = min(max((cell_len(row.value.shape) for row in rows), default=0), _WIDEST_SHAPE)
    room = max(width - names - shapes - 6, 1)
    widest = max((cell_len(row.value.text) for row in rows if row.mark), default=0)
    longest_mark = max((cell_len(row.mark) for row in rows), default=0)
    before_marks = min(widest, max(room - longest_mark - 2, _NARROWEST_VALUE))
    lines = []
    for row in rows:
        style = theme.BOLD + theme.TEXT if row.has_changed else theme.TEXT
        start = [
            Segment("• " if row.has_changed else "  ", theme.ACCENT),
            Segment(_cell(row.name, names) + "  ", style + theme.CODE),
            Segment(_cell(row.value.shape, shapes) + "  ", theme.MUTED),
        ]
        mark_style = _MARK_STYLES[row.is_right]
        if wraps:
            first, *rest = typeset.plain(row.value.text or " ", room, style)
            rest += typeset.plain(row.mark, room, mark_style) if row.mark else []
            lines += [Strip([*start, *first]), *typeset.hang(rest, " " * (width - room))]
        elif row.mark:
            value = Segment(_cell(row.value.text, before_marks) + "  ", style)
            mark = Segment(_cell(typeset.spelled(row.mark), room - before_marks - 2), mark_style)
            lines.append(Strip([*start, value, mark]))
        else:
            lines.append(Strip([*start, Segment(_cell(row.value.text, room), style)]))
    return lines


def fitted_variables(rows: Sequence[Row], code: str, width: int, height: int) -> list[Strip]:
    """If not all fit: what has changed, what the line uses, what is marked, and the newest."""
    if len(rows) <= height:
        return variable_lines(rows, width)
    words = set(re.findall(r"\w+", code))

    def urgency(row: Row) -> tuple[bool, ...]:
        is_used = row.name.rpartition(".")[2] in words
        return row.has_changed, row.is_right is False, is_used, bool(row.mark)

    chosen = {row.name for row in sorted(rows, key=urgency)[-max(height - 1, 1) :]}
    others = [row.name for row in rows if row.name not in chosen]
    more = _("{count} more (tab): {names}").format(count=len(others), names=", ".join(others))
    lines = variable_lines([row for row in rows if row.name in chosen], width)
    return [*lines, Strip([Segment(_cell(f"  {more}", width), theme.MUTED)])]


def _cell(text: str, width: int) -> str:
    if cell_len(text) > width:
        return set_cell_size(text, max(width - 1, 0)) + "…"
    return set_cell_size(text, width)
