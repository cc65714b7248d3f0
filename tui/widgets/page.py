"""The widget that shows nearly everything: lines of text, drawn by a function of its size."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.typeset import BLANK


class Page(ScrollView, can_focus=False, inherit_bindings=False):
    """Redrawing writes only the lines that changed, which matters over SSH."""

    DEFAULT_CSS = """
    Page { overflow: hidden hidden; }
    Page.scrolls { overflow: hidden auto; scrollbar-size-vertical: 1; scrollbar-gutter: stable; }
    """

    @dataclass
    class Pressed(Message):
        """The mouse went down on a cell of the content, or was dragged there."""

        page: "Page"
        x: int
        y: int
        dragged: bool

        @property
        def control(self) -> "Page":
            return self.page

    def __init__(
        self, draw: Callable[[Size], list[Strip]], *, id: str | None = None, scrolls: bool = False
    ) -> None:
        super().__init__(id=id, classes="scrolls" if scrolls else None)
        self._draw = draw
        self.lines: list[Strip] = []

    @property
    def text(self) -> str:
        return "\n".join(line.text.rstrip() for line in self.lines)

    @property
    def room(self) -> Size:
        return self.scrollable_content_region.size

    @property
    def has_more_below(self) -> bool:
        return self.scroll_offset.y + self.room.height < len(self.lines)

    def redraw(self) -> None:
        if not self.room.width:
            return
        old, self.lines = self.lines, self._draw(self.room)
        if len(old) != len(self.lines) or self.virtual_size.width != self.room.width:
            self.virtual_size = Size(self.room.width, len(self.lines))
            self.refresh()
            return
        top = self.scroll_offset.y
        for y, (before, after) in enumerate(zip(old, self.lines, strict=True)):
            if before != after:
                # Textual writes from the widget's left edge, wherever the change begins.
                self.refresh(Region(0, y - top, _end_of_change(before, after), 1))

    def scroll_lines(self, count: int) -> None:
        self.scroll_to(y=self.scroll_offset.y + count, animate=False, immediate=True)

    def scroll_pages(self, count: int) -> None:
        self.scroll_lines(count * max(self.room.height - 2, 1))

    def reveal(self, first: int, last: int) -> None:
        """Scroll as little as will show these lines, the first winning if they do not all fit."""
        top = min(max(self.scroll_offset.y, last + 1 - self.room.height), first)
        self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        line = self.lines[y] if y < len(self.lines) else BLANK
        return line.crop_extend(0, self.size.width, None).apply_style(self.rich_style)

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._press(event, dragged=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._press(event, dragged=True)

    def _press(self, event: events.MouseEvent, *, dragged: bool) -> None:
        if event.button == 1 and (cell := event.get_content_offset(self)) is not None:
            self.post_message(self.Pressed(self, cell.x, cell.y + self.scroll_offset.y, dragged))


def _end_of_change(before: Strip, after: Strip) -> int:
    """Just past the last cell that differs."""
    old, new = (
        [(character, segment.style) for segment in line for character in segment.text]
        for line in (before, after)
    )
    if (len(old), len(new)) != (before.cell_length, after.cell_length):  # Wide characters.
        return max(before.cell_length, after.cell_length)
    return max((x + 1 for x, (a, b) in enumerate(zip_longest(old, new)) if a != b), default=0)
