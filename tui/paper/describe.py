"""A figure in words. Every statement is worked out from the figure's own data."""

import itertools
import re
from collections.abc import Sequence
from typing import assert_never

from coursekit.authoring.charts import Bar, BarList, Figure, HeatMap, Plot, Table
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import _
from tui.paper.describe_plot import describe_plot, key_of

_FRAME = re.compile(r"[─-╿\s]+")
_NUMBER = re.compile(r"[-−+]?\d")
_RUN = re.compile(r"([■-◿])\1{3,}")
_MOST_BARS = 20


def describe(figure: Figure) -> list[str]:
    """A line that says what it is, and then a line for each thing in it."""
    match figure:
        case Plot():
            return describe_plot(figure)
        case Table():
            return _table(figure)
        case BarList():
            shown, rest = printed_bars(figure)
            bars = [f"{b.label.strip()}: {b.caption or format(b.value, '.3g')}" for b in shown]
            return [
                _("Bar chart: {title}").format(title=figure.title),
                *key_of(figure.legend),
                *bars,
                *([rest] if rest else []),
            ]
        case HeatMap():
            rows = zip(figure.row_labels, figure.cells, strict=True)
            lines = [_labelled(label, figure.column_labels, cells) for label, cells in rows]
            return [_("Grid: {title}").format(title=figure.title), *lines]
    assert_never(figure)


def inked(cell: str | Inked) -> Inked:
    return cell if isinstance(cell, Inked) else Inked(cell, Ink.TEXT)


def is_framed(table: Table) -> bool:
    """Whether it draws brackets or rules of its own, as a picture of an array does."""
    texts = (inked(cell).text.strip() for row in table.rows for cell in row)
    return any(map(_FRAME.fullmatch, texts))


def _table(table: Table) -> list[str]:
    rows = [row for row in map(_row, table.rows) if any(row)]
    if not rows:
        return []
    if all(sum(map(bool, row)) == 1 for row in rows):  # Only a caption.
        return ["; ".join(cell for row in rows for cell in row if cell)]
    heading, *body = rows
    # An empty corner is the one sure sign that the first row names the columns.
    if body and not heading[0] and all(row[0] for row in body) and not is_framed(table):
        lines = [_labelled(row[0], heading[1:], row[1:]) for row in body]
    else:
        lines = [_in_order([cell for cell in row if cell]) for row in rows]
    return [_("Table, row by row:"), *lines]


def _in_order(cells: list[str]) -> str:
    """A number that follows words is their value."""
    said = cells[0]
    for before, cell in itertools.pairwise(cells):
        is_value = _NUMBER.match(cell) and before[-1].isalpha()
        said += f": {cell}" if is_value else f"; {cell}"
    return said


def _row(cells: Sequence[str | Inked]) -> list[str]:
    words, inks = list[str](), {inked(cell).ink for cell in cells}
    for text, ink in map(inked, cells):
        plain = "" if _FRAME.fullmatch(text) else text.strip()
        plain = _RUN.sub(lambda run: f"{len(run[0])} {run[1]} ", plain).strip()
        is_repeat = len(inks) == 1 and (any(words) or len(cells) == 1)  # Once for a whole row.
        is_marked = plain and ink is Ink.ACCENT and not is_repeat
        words.append(_("{text} (highlighted)").format(text=plain) if is_marked else plain)
    return words


def _labelled(label: str, headings: Sequence[str], cells: Sequence[str]) -> str:
    pairs = ((heading.strip(), cell.strip()) for heading, cell in zip(headings, cells, strict=True))
    said = (f"{heading}: {cell}" if heading else cell for heading, cell in pairs if cell)
    return _("Row {label}. {cells}").format(label=label.strip(), cells="; ".join(said))


def printed_bars(figure: BarList) -> tuple[Sequence[Bar], str]:
    """The first of them, and words that count any others, as on a screen."""
    hidden = len(figure.bars) - _MOST_BARS
    if hidden <= 1:
        return figure.bars, ""
    return figure.bars[:_MOST_BARS], _("and {count} more").format(count=hidden)
