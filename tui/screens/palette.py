"""The command palette: commands, and search across the course."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from exercises.i18n import _, language
from lessons.labs import TextBox
from lessons.search import Place, fold, search
from tui import theme, typeset
from tui.screens.base import Command
from tui.screens.overlay import Overlay
from tui.widgets.key_bar import Key
from tui.widgets.page import Page
from tui.widgets.text_box import edited, text_box_line
from tui.wording import kind_name

_ROWS_PER_HIT = 2
_MOST_HITS = 40


class Palette(Overlay):
    DEFAULT_CSS = """
    Palette { align-horizontal: center; }
    Palette #query { height: 3; max-width: 100; padding: 1; }
    Palette #hits { max-width: 100; padding-left: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "move(-8)"),
        Binding("pagedown", "move(8)"),
        Binding("enter", "choose"),
        Binding("ctrl+p", "back"),
    ]

    def __init__(self, commands: Callable[[], Sequence[Command]]) -> None:
        super().__init__()
        self._commands = commands
        self.typed, self.selected = "", 0
        self._hits = Page(self._draw_hits, id="hits", scrolls=True)

    def compose_body(self) -> ComposeResult:
        yield Page(
            lambda size: [text_box_line(self._box, self.typed, True, size.width)], id="query"
        )
        yield self._hits

    def crumbs(self) -> list[str]:
        return [_("Search and commands")]

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", _("choose"), "down"),
            Key("enter", _("open"), "enter"),
            Key("esc", _("close"), "escape"),
        ]

    def on_key(self, event: events.Key) -> None:
        if (text := edited(self.typed, event)) is not None:
            event.stop()
            self._search_for(text)

    def on_paste(self, event: events.Paste) -> None:
        self._search_for(self.typed + event.text)

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.page is self._hits and not event.dragged:
            self.selected = event.y // _ROWS_PER_HIT
            self.action_choose()

    def action_move(self, by: int) -> None:
        self.selected = max(min(self.selected + by, len(self._matches()) - 1), 0)
        self.redraw()
        self._hits.reveal(self.selected * _ROWS_PER_HIT, (self.selected + 1) * _ROWS_PER_HIT - 1)

    def action_choose(self) -> None:
        for command in self._matches()[self.selected : self.selected + 1]:
            self.action_back()
            self.app.call_later(command.run)

    @property
    def _box(self) -> TextBox:
        return TextBox("query", _("Search"), "", most_characters=60)

    def _search_for(self, text: str) -> None:
        self.typed, self.selected = self._box.snap(text), 0
        self.action_move(0)

    def _matches(self) -> list[Command]:
        words = fold(self.typed).split()
        commands = [c for c in self._commands() if all(word in fold(c.name) for word in words)]
        found = search(self.typed, language())[:_MOST_HITS]
        return commands + [self._going_to(place, excerpt) for place, excerpt in found]

    def _going_to(self, place: Place, excerpt: str) -> Command:
        lesson = place.item.lesson
        where = f"{lesson.number} {lesson.title}"
        if place.step is None:
            return Command(
                place.title, excerpt, partial(self.app.open, place.item), kind_name(place.item.kind)
            )
        return Command(
            place.title, excerpt, partial(self.app.look_at, place.item, place.step), where
        )

    def _draw_hits(self, size: Size) -> list[Strip]:
        lines = []
        for number, command in enumerate(self._matches()):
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
        return lines or typeset.plain(_("Nothing in the course has all those words."), size.width)
