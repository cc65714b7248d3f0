"""Figures made of text: tables, lists of bars and heat maps."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from coursekit.authoring.charts import BarList, HeatMap, Table
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import _
from coursekit.text import shorten
from tui.render import theme
from tui.render.plots.render import title_strip

_LONGEST_LABEL = 14
_WIDEST_CELL = 26
_TALLEST_CELL = 9
_MOST_ROWS_PER_BAR = 3
_FEW_BARS = 8


def table_lines(tables: Sequence[Table], width: int) -> list[Strip]:
    return [line for table in tables for line in _table(table, width)]


def _table(table: Table, width: int) -> list[Strip]:
    """The columns share the width evenly, so they hold still while the numbers change."""
    rows = [
        [_cell(cell, column, table.align[column]) for column, cell in enumerate(row)]
        for row in table.rows
    ]
    needs = [max(cell_len(cell.text) for cell in column) for column in zip(*rows, strict=True)]
    widths = _share(width, needs) if table.fills_width else needs
    return [
        Strip(
            Segment(_padded(text, cells, side), theme.STYLES[ink])
            for (text, ink), cells, side in zip(row, widths, table.align, strict=True)
        )
        for row in rows
    ]


def _padded(text: str, cells: int, side: str) -> str:
    gap = " " * (cells - cell_len(text))
    return gap + text if side == "r" else text + gap


def _cell(cell: str | Inked, column: int, side: str) -> Inked:
    text, ink = cell if isinstance(cell, Inked) else (cell, Ink.TEXT)
    margin = "" if column == 0 else " " if side == "r" else "  "
    return Inked(margin + text, ink)


def _share(width: int, needs: list[int]) -> list[int]:
    """Give each column what it needs, and the rest to the narrowest."""
    widths = list(needs)
    for _spare in range(width - sum(needs)):
        widths[widths.index(min(widths))] += 1
    return widths


def bar_lines(figure: BarList, width: int, height: int) -> list[Strip]:
    bars = list(figure.bars)
    if len(bars) >= height:
        del bars[max(height - 2, 0) :]
    labels = [shorten(bar.label, _LONGEST_LABEL) for bar in bars]
    label_width = max(map(cell_len, labels), default=0)
    caption_width = max((len(bar.caption) for bar in bars), default=0)
    track = max(width - label_width - caption_width - 3, 2)
    left = track // 2 if any(bar.value < 0 for bar in figure.bars) else 0
    reach = max([figure.reach, *(abs(bar.value) for bar in bars)]) or 1
    lines = [title_strip(figure.title, figure.legend, width)]
    # In a tall window, bars spread out. A short one keeps them close to their title.
    gap = min((height - 1) // max(len(bars), _FEW_BARS), _MOST_ROWS_PER_BAR) - 1
    for bar, label in zip(bars, labels, strict=True):
        cells = round(abs(bar.value) / reach * (left or track))
        negative, positive = ("▒" * cells, "") if bar.value < 0 else ("", "▆" * cells)
        style = theme.STYLES[bar.ink]
        segments = [
            Segment(" " * (label_width - cell_len(label)) + label + " ", theme.TEXT),
            Segment(negative.rjust(left), style),
            Segment("│", theme.FAINT),
            Segment(positive.ljust(track - left), style),
            Segment(bar.caption.rjust(caption_width + 1), theme.TEXT),
        ]
        lines += [Strip([], 0)] * gap + [Strip(segments)]
    if hidden := len(figure.bars) - len(bars):
        lines.append(Strip([Segment(_("and {count} more").format(count=hidden), theme.MUTED)]))
    return lines


def heat_map_lines(figure: HeatMap, width: int, height: int) -> list[Strip]:
    label_width = max(map(len, figure.row_labels)) + 1
    cell_width = min(max((width - label_width) // len(figure.column_labels), 2), _WIDEST_CELL)
    cell_height = min(max((height - 2) // len(figure.row_labels), 1), _TALLEST_CELL)
    cell_height -= 1 - cell_height % 2  # Odd, so that the figure is in the middle.

    def fitted(text: str) -> str:
        return text.center(cell_width) if cell_width > 5 else text.rjust(cell_width)

    heading = "".join(fitted(shorten(label, cell_width - 1)) for label in figure.column_labels)
    lines = [
        title_strip(figure.title, (), width),
        Strip([Segment(" " * label_width + heading, theme.MUTED)]),
    ]
    for row, label in enumerate(figure.row_labels):
        for line in range(cell_height):
            has_text = line == (cell_height - 1) // 2
            segments = [Segment((f"{label} " if has_text else "").rjust(label_width), theme.MUTED)]
            for column, text in enumerate(figure.cells[row]):
                strength = figure.strengths[row][column]
                shade = theme.shade(Ink.CLASS_0 if row == column else Ink.CLASS_1, strength)
                ink = theme.TEXT + Style(bold=row == column) if strength else theme.FAINT
                segments.append(Segment(fitted(text if has_text else ""), ink + shade))
            lines.append(Strip(segments))
    return lines
