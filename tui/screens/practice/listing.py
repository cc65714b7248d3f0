"""A screen with a few words on top, and rows to choose from."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from tui.render import theme, typeset
from tui.screens.overlay import Overlay
from tui.widgets.key_bar import Key
from tui.widgets.page import Page


class Row(NamedTuple):
    left: Text
    right: Text
    run: Callable[[], object]
    is_apart: bool = False
    """Whether a blank line comes before it."""


class Listing(Overlay):
    DEFAULT_CSS = """
    Listing { align-horizontal: center; }
    Listing #rows { max-width: 96; padding: 0 1 0 2; }
    Listing.-tall #rows { padding-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k,shift+tab", "move(-1)"),
        Binding("down,j,tab", "move(1)"),
        Binding("pageup", "move(-12)"),
        Binding("pagedown", "move(12)"),
        Binding("home", "move(-999)"),
        Binding("end", "move(999)"),
        Binding("enter,space", "open"),
    ]

    def __init__(self, selected: int = 0) -> None:
        super().__init__()
        self.selected = selected
        self._row_lines: list[int] = []
        self._page = Page(self._draw, id="rows", scrolls=True)

    def lead(self) -> str:
        """Markdown, to go above the rows."""
        raise NotImplementedError

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield self._page

    def on_mount(self) -> None:
        self.call_after_refresh(self.action_move, 0)

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", _("choose"), "down"),
            Key("enter", _("start"), "enter"),
            Key("esc", _("back"), "escape"),
            Key("?", _("help"), "question_mark"),
        ]

    def action_move(self, by: int) -> None:
        self.selected = min(max(self.selected + by, 0), len(self.rows()) - 1)
        self.redraw()
        for line in self._row_lines[self.selected : self.selected + 1]:
            self._page.reveal(line if self.selected else 0, line + 1)

    def action_open(self) -> None:
        if self is self.app.screen:  # A second Enter may already be on its way.
            self.rows()[self.selected].run()

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.page is self._page and event.y in self._row_lines and not event.dragged:
            self.selected = self._row_lines.index(event.y)
            self.action_open()

    def _draw(self, size: Size) -> list[Strip]:
        lines, self._row_lines = [*typeset.markdown(self.lead(), size.width), typeset.BLANK], []
        for number, row in enumerate(self.rows()):
            is_chosen = number == self.selected
            left = Text.assemble(("› " if is_chosen else "  ", theme.ACCENT), row.left)
            line = typeset.spread(left, row.right + " ", size.width)
            lines += [typeset.BLANK] * row.is_apart
            self._row_lines.append(len(lines))
            lines.append(line.apply_style(Style(bgcolor=theme.PANEL)) if is_chosen else line)
        return lines
