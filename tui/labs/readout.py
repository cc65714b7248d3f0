"""Sets a lab's controls and tables as lines."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.strip import Strip

from lessons.ink import Ink, Inked
from lessons.labs import Bench, Choice, Control, Slider, Table
from tui import theme

_POINTER_WIDTH = 2
_VALUE_WIDTH = 6


class ControlRows:
    """One row for each control: pointer, label, then a track and a value or the chosen option."""

    def __init__(self, bench: Bench, width: int) -> None:
        self.bench = bench
        self.label_width = max(len(control.label) for control in bench.controls) + 1
        self.track_start = _POINTER_WIDTH + self.label_width
        self.track_width = max(width - self.track_start - _VALUE_WIDTH, 2)

    def lines(self, focused: int) -> list[Strip]:
        return [self._line(control, n == focused) for n, control in enumerate(self.bench.controls)]

    def value_at(self, slider: Slider, x: int) -> float:
        fraction = (x - self.track_start) / (self.track_width - 1)
        return slider.low + fraction * (slider.high - slider.low)

    def _line(self, control: Control, focused: bool) -> Strip:
        value = self.bench.settings[control.key]
        lit = theme.ACCENT if focused else theme.MUTED
        text = theme.TEXT + theme.BOLD if focused else theme.TEXT
        segments = [
            Segment("› " if focused else "  ", lit),
            Segment(control.label.ljust(self.label_width), text if focused else lit),
        ]
        if isinstance(control, Choice):
            option = Segment(control.options[int(value)], text)
            return Strip([*segments, Segment("◂ ", lit), option, Segment(" ▸", lit)])
        knob = round((value - control.low) / (control.high - control.low) * (self.track_width - 1))
        return Strip(
            [
                *segments,
                Segment("━" * knob + "●", lit),
                Segment("─" * (self.track_width - knob - 1), theme.FAINT),
                Segment(control.template.format(value).rjust(_VALUE_WIDTH), text),
            ]
        )


def table_lines(tables: Sequence[Table], width: int) -> list[Strip]:
    return [line for table in tables for line in _table(table, width)]


def _table(table: Table, width: int) -> list[Strip]:
    """The columns share the width evenly, so they hold still while the numbers change."""
    rows = [
        [_cell(cell, column, table.align[column]) for column, cell in enumerate(row)]
        for row in table.rows
    ]
    needs = [max(len(cell.text) for cell in column) for column in zip(*rows, strict=True)]
    widths = _share(width, needs) if table.fills_width else needs
    return [
        Strip(
            Segment(text.rjust(cells) if side == "r" else text.ljust(cells), theme.STYLES[ink])
            for (text, ink), cells, side in zip(row, widths, table.align, strict=True)
        )
        for row in rows
    ]


def _cell(cell: str | Inked, column: int, side: str) -> Inked:
    text, ink = cell if isinstance(cell, Inked) else (cell, Ink.TEXT)
    margin = "" if column == 0 else " " if side == "r" else "  "
    return Inked(margin + text, ink)


def _share(width: int, needs: list[int]) -> list[int]:
    """Give each column what it needs, and the rest to the narrowest."""
    widths = list(needs)
    for _ in range(width - sum(needs)):
        widths[widths.index(min(widths))] += 1
    return widths
