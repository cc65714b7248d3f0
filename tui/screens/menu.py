"""A list of commands to choose from."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from tui.render import theme, typeset
from tui.screens.base import Command
from tui.screens.overlay import Overlay
from tui.widgets.key_bar import Key
from tui.widgets.page import Page

_ROWS_PER_ENTRY = 2


class Menu(Overlay):
    DEFAULT_CSS = """
    Menu { align-horizontal: center; }
    Menu #hits { max-width: 100; height: 1fr; padding-left: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "move(-8)"),
        Binding("pagedown", "move(8)"),
        Binding("enter", "choose"),
    ]

    def __init__(self, commands: Callable[[], Sequence[Command]]) -> None:
        super().__init__()
        self._commands, self.selected = commands, 0
        self._list = Page(self.draw_entries, id="hits", scrolls=True)

    def compose_body(self) -> ComposeResult:
        yield self._list

    def entries(self) -> list[Command]:
        return list(self._commands())

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", _("choose"), "down"),
            Key("enter", _("open"), "enter"),
            Key("esc", _("close"), "escape"),
        ]

    def on_page_pressed(self, event: Page.Pressed) -> None:
        position = event.y // _ROWS_PER_ENTRY
        if event.page is self._list and not event.dragged and position < len(self.entries()):
            self.selected = position
            self.action_choose()

    def action_move(self, by: int) -> None:
        self.selected = max(min(self.selected + by, len(self.entries()) - 1), 0)
        self.redraw()
        first = self.selected * _ROWS_PER_ENTRY
        self._list.reveal(first, first + _ROWS_PER_ENTRY - 1)

    def action_choose(self) -> None:
        for command in self.entries()[self.selected : self.selected + 1]:
            self.action_back()
            self.app.call_later(command.run)

    def draw_entries(self, size: Size) -> list[Strip]:
        lines = []
        for number, command in enumerate(self.entries()):
            chosen = number == self.selected
            name = Text.assemble(
                ("› " if chosen else "  ", theme.ACCENT), (command.name, theme.BOLD)
            )
            rows = [
                typeset.spread(name, Text(command.note, theme.MUTED), size.width),
                typeset.spread(Text(f"  {command.detail}", theme.MUTED), Text(), size.width),
            ]
            lines += [
                row.apply_style(Style(bgcolor=theme.PANEL if chosen else None)) for row in rows
            ]
        return lines
