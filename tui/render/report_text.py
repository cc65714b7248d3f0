"""Sets a report as lines of inked text, without Textual: the command prints the same lines."""

import re
from collections.abc import Callable, Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from coursekit.authoring.charts import Table
from coursekit.authoring.ink import Ink, Inked
from own_data.report.parts import Section
from tui.render import ascii

Line = list[Inked]
_CONSOLE = Console()
_GAP = "  "
_NARROWEST_NAME = 8
_NO_WIDTH_SPACE = "\x1f"  # Rich breaks lines at what `\s` matches, and gives this no cell.


def report_lines(sections: Sequence[Section], width: int) -> list[tuple[Line, bool]]:
    """Each line, and whether it is a title."""
    spell: Callable[[str], str] = ascii.words if ascii.is_enabled() else str
    lines: list[tuple[Line, bool]] = []
    for title, parts in sections:
        lines += [([], False)] + [
            ([Inked(t, Ink.ACCENT)], True) for t in _wrap(spell(title), width)
        ]
        for part in parts:
            if isinstance(part, Table):
                lines += [(row, False) for row in _table(part, width, spell)]
            else:
                lines += [([Inked(t, part.ink)], False) for t in _wrap(spell(part.text), width)]
    return lines[1:]


def _wrap(text: str, width: int) -> list[str]:
    lines = Text(text.strip()).wrap(_CONSOLE, max(width, 2), overflow="fold")
    return [line.plain.rstrip() for line in lines]


def _wrap_name(name: str, width: int) -> list[str]:
    """`days_since_visit` may break after an underscore, as well as at a space."""
    breakable = re.sub(r"(?<=[_./])(?=[^\W\d])", _NO_WIDTH_SPACE, name)
    return [line.replace(_NO_WIDTH_SPACE, "") for line in _wrap(breakable, width)]


def _table(table: Table, width: int, spell: Callable[[str], str]) -> Iterator[Line]:
    """Where room is short, the columns of names fold onto more lines. Figures stay whole."""
    inked = [[c if isinstance(c, Inked) else Inked(c, Ink.TEXT) for c in row] for row in table.rows]
    rows = [[Inked(spell(text), ink) for text, ink in row] for row in inked]
    widths = [max(cell_len(cell.text) for cell in column) for column in zip(*rows, strict=True)]
    names = [column for column, side in enumerate(table.align) if side == "l"]
    for _excess in range(sum(widths) + len(_GAP) * len(widths) - width):
        widest = max(names, key=widths.__getitem__)
        if widths[widest] > _NARROWEST_NAME:
            widths[widest] -= 1
    for row in rows:
        folded = [
            [text] if cell_len(text) <= cells else _wrap_name(text, cells)
            for (text, _ink), cells in zip(row, widths, strict=True)
        ]
        for line in range(max(map(len, folded))):
            yield [
                Inked(_GAP + _padded("".join(pieces[line : line + 1]), cells, side), cell.ink)
                for cell, pieces, cells, side in zip(row, folded, widths, table.align, strict=True)
            ]


def _padded(text: str, cells: int, side: str) -> str:
    return set_cell_size(text if side == "l" else " " * (cells - cell_len(text)) + text, cells)
