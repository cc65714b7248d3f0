"""A list to choose from, with the keyboard or the mouse.

Textual's OptionList lays out every row whenever one changes. This sets only the rows in view.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from tui.render import theme, typeset
from tui.terminal.keys import Key
from tui.widgets.page import Page

_FAR = 10**6
_HIGHLIGHT = Style(bgcolor=theme.PANEL)
Draw = Callable[[Size], list[Strip]]


class Row(NamedTuple):
    text: Text
    run: Callable[[], object]
    note: Text | None = None
    """At the right-hand end."""
    detail: Text | None = None
    """A second line."""
    is_apart: bool = False
    """Whether a blank line comes before it."""
    key: str | None = None
    """With one, the selection follows this row when the list is reordered."""

    @property
    def height(self) -> int:
        return 1 if self.detail is None else 2


class ChoiceList(Page):
    """`rows` is called again after each `redraw`. The screen puts `keys` in its table."""

    def __init__(
        self,
        rows: Callable[[], Sequence[Row]],
        *,
        id: str | None = None,
        heading: Draw | None = None,
        if_empty: Draw | None = None,
        on_move: Callable[[int], object] | None = None,
        on_click: Callable[[int], object] | None = None,
    ) -> None:
        """A click selects a row and runs it, unless `on_click` is given."""
        super().__init__(self._draw_rows, id=id, scrolls=True)
        self._make_rows, self._heading, self._if_empty = rows, heading, if_empty
        self._moved, self._clicked = on_move, on_click
        self._rows: Sequence[Row] | None = None
        self._position = 0
        self._followed_key: str | None = None
        self._first_lines: list[int] = []

    @property
    def rows(self) -> Sequence[Row]:
        if self._rows is None:
            self._rows = rows = self._make_rows()
            position = min(self._position, max(len(rows) - 1, 0))
            if key := self._followed_key:
                position = next((n for n, row in enumerate(rows) if row.key == key), position)
            self._position = position
        return self._rows

    @property
    def position(self) -> int:
        return self._position if self.rows else 0

    def keys(self, verb: str, help: str = "", *, under_field: bool = False) -> list[Key]:
        """`verb` labels Enter. Under a text field, Home and End are left to its cursor."""
        keys = [
            Key({"up,k": -1, "down,j": 1}, self.move, _("choose"), _("Move through the list.")),
            Key({"pageup": -1, "pagedown": 1}, self.move_pages),
            Key("enter", self.choose, verb, help),
        ]
        return keys if under_field else [*keys, Key({"home": -_FAR, "end": _FAR}, self.move)]

    def redraw(self) -> None:
        self._rows = None
        super().redraw()

    def reset(self, position: int = 0) -> None:
        """The rows are now of something else."""
        self._rows, self._followed_key = None, None
        self.select(position)

    def select(self, position: int) -> None:
        rows = self.rows
        self._position = max(min(position, len(rows) - 1), 0)
        self._followed_key = rows[self._position].key if rows else None
        super().redraw()
        self._reveal_selected()
        if self._moved:
            self._moved(self._position)

    def move(self, by: int) -> None:
        self.select(self.position + by)

    def move_pages(self, by: int) -> None:
        if self.rows:
            self.move(by * max(self.room.height // self.rows[0].height - 1, 1))

    def choose(self) -> None:
        if self.rows:
            self.rows[self.position].run()

    def on_resize(self) -> None:
        self.call_after_refresh(self._reveal_selected)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        super().redraw()

    def on_page_pressed(self, event: Page.Pressed) -> None:
        event.stop()
        if event.dragged or (position := self._position_at(event.x, event.y)) is None:
            return
        if self._clicked:
            self._clicked(position)
        else:
            self.select(position)
            self.choose()

    # A list with a layout of its own overrides these three.

    def _position_at(self, x: int, y: int) -> int | None:
        position = bisect_right(self._first_lines, y) - 1
        if position not in range(len(self.rows)):
            return None
        return position if y < self._first_lines[position] + self.rows[position].height else None

    def _reveal_selected(self) -> None:
        if (position := self.position) < min(len(self._first_lines), len(self.rows)):
            first = self._first_lines[position]
            self.reveal(first if position else 0, first + self.rows[position].height - 1)

    def _draw_rows(self, size: Size) -> list[Strip]:
        lines = list(self._heading(size)) if self._heading else []
        top, self._first_lines = self.scroll_offset.y, []
        for position, row in enumerate(self.rows):
            if row.is_apart:
                lines.append(typeset.BLANK)
            self._first_lines.append(len(lines))
            if top - row.height < len(lines) < top + size.height:
                lines += _set_row(row, position == self._position, size.width)
            else:
                lines += [typeset.BLANK] * row.height
        if not self.rows and self._if_empty:
            lines += self._if_empty(size)
        return lines


def _set_row(row: Row, is_selected: bool, width: int) -> list[Strip]:
    text = Text.assemble(("› " if is_selected else "  ", theme.ACCENT), row.text)
    lines = [typeset.spread(text, row.note or Text(), width)]
    if row.detail is not None:
        lines.append(typeset.spread(Text.assemble("  ", row.detail), Text(), width))
    return [line.apply_style(_HIGHLIGHT) for line in lines] if is_selected else lines
