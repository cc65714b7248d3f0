"""The widget that shows nearly everything: lines of text, drawn by a function of its size."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import Reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.render.typeset import BLANK
from tui.terminal.caches import forget_painted_lines
from tui.terminal.compositor import update_scrollbars


class Page(ScrollView, can_focus=False, inherit_bindings=False):
    """Redrawing passes on only the lines that changed."""

    DEFAULT_CSS = """
    Page { overflow: hidden hidden; }
    Page.scrolls { overflow: hidden auto; scrollbar-size-vertical: 1; scrollbar-gutter: stable; }
    """

    # Most boxes do not depend on their text, so the screen need not be laid out again.
    virtual_size = Reactive(Size(0, 0), repaint=False)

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
        self._drawn_for: Size | None = None
        self._base_style: Style | None = None
        self.lines: list[Strip] = []
        self.pinned = 0
        """How many of the first lines stay in view, over those that scroll."""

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
        self._drawn_for = None
        self._fit()

    def _fit(self) -> None:
        room = self.room
        if not room.width or room == self._drawn_for:
            return
        old, self.lines, self._drawn_for = self.lines, self._draw(room), room
        if self.virtual_size != (size := Size(room.width, len(self.lines))):
            self.virtual_size = size
            if self.styles.is_auto_height:
                self.refresh(layout=True)
            elif self.has_class("scrolls"):
                update_scrollbars(self)
        top = self.scroll_offset.y
        changed = (n for n, (a, b) in enumerate(zip_longest(old, self.lines)) if a != b)
        shown_at = (n if n < self.pinned else n - top for n in changed)
        if rows := [Region(0, y, room.width, 1) for y in shown_at if y >= 0]:
            self.refresh(*rows)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        # Drawing now lets a page that is as tall as its text find its place in one layout.
        width -= self.scrollbar_gutter.width
        if width > 0 and (self._drawn_for is None or self._drawn_for.width != width):
            self.lines = self._draw(Size(width, container.height))
            self._drawn_for = Size(width, len(self.lines))
            self.set_reactive(Page.virtual_size, self._drawn_for)
            self.refresh()
        return len(self.lines)

    def scroll_lines(self, count: int) -> None:
        self.scroll_to(y=self.scroll_offset.y + count, animate=False, immediate=True)

    def scroll_pages(self, count: int) -> None:
        self.scroll_lines(count * max(self.room.height - self.pinned - 2, 1))

    def reveal(self, first: int, last: int) -> None:
        """Scroll as little as will show these lines, the first winning if they do not all fit."""
        top = min(
            max(self.scroll_offset.y, last + 1 - self.room.height), max(first - self.pinned, 0)
        )
        self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._fit()  # News of a resize comes only after the paint.
        return super().render_lines(crop)

    def shows(self, line: int) -> bool:
        return self.pinned <= line - self.scroll_offset.y < self.room.height

    def _line_at(self, y: int) -> int:
        return y if y < self.pinned else y + self.scroll_offset.y

    def render_line(self, y: int) -> Strip:
        y = self._line_at(y)
        line = self.lines[y] if y < len(self.lines) else BLANK
        self._base_style = self._base_style or self.rich_style  # Slow to work out.
        width = self.virtual_size.width
        segments = [*line, Segment(" " * (width - line.cell_length))]
        return Strip(Segment.apply_style(segments, self._base_style), max(width, line.cell_length))

    def notify_style_update(self) -> None:
        self._base_style = None
        super().notify_style_update()

    def on_resize(self) -> None:
        self._fit()

    def on_unmount(self) -> None:
        forget_painted_lines()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._press(event, dragged=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._press(event, dragged=True)

    def _press(self, event: events.MouseEvent, *, dragged: bool) -> None:
        if event.button == 1 and (cell := event.get_content_offset(self)) is not None:
            self.post_message(self.Pressed(self, cell.x, self._line_at(cell.y), dragged))
