"""The command palette: commands, and search across the course."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from coursekit.authoring.labs import TextBox
from coursekit.course.search import Place, compute_figures, fold, search
from coursekit.i18n import _, language
from tui.render import typeset
from tui.render.wording import kind_name
from tui.screens.base import Command
from tui.screens.menu import Menu
from tui.widgets.page import Page
from tui.widgets.text_box import edited, text_box_line

_MOST_HITS = 40
_PAINT_SECONDS = 0.08


class TypedMenu(Menu):
    """A menu under a line to type in."""

    DEFAULT_CSS = "TypedMenu #query { height: 3; max-width: 100; padding: 1; }"

    def __init__(self, commands: Callable[[], Sequence[Command]]) -> None:
        super().__init__(commands)
        self.typed = ""

    @property
    def box(self) -> TextBox:
        return TextBox("query", _("Search"), "", most_characters=60)

    def compose_body(self) -> ComposeResult:
        yield Page(lambda size: [text_box_line(self.box, self.typed, True, size.width)], id="query")
        yield from super().compose_body()

    def on_key(self, event: events.Key) -> None:
        if (text := edited(self.typed, event)) is not None:
            event.stop()
            self._type(text)

    def on_paste(self, event: events.Paste) -> None:
        self._type(self.typed + event.text)

    def _type(self, text: str) -> None:
        self.typed, self.selected = self.box.snap(text), 0
        self.action_move(0)


class Palette(TypedMenu):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+p", "back")]

    _wants_figures = False

    def crumbs(self) -> list[str]:
        return [_("Search and commands")]

    def entries(self) -> list[Command]:
        words = fold(self.typed).split()
        commands = [c for c in super().entries() if all(word in fold(c.name) for word in words)]
        found = search(self.typed, language())[:_MOST_HITS]
        return commands + [self._going_to(place, excerpt) for place, excerpt in found]

    def draw_entries(self, size: Size) -> list[Strip]:
        nothing = _("Nothing in the course has all those words.")
        return super().draw_entries(size) or typeset.plain(nothing, size.width)

    def go_to(self, place: Place) -> None:
        if place.step is None:
            self.app.open(place.item)
        else:
            self.app.look_at(place.item, place.step)

    def _type(self, text: str) -> None:
        super()._type(text)
        # They take about 14 MB, which a search for words is spared.
        if not self._wants_figures and any(map(str.isdigit, self.typed)):
            self._wants_figures = True
            self._compute_figures()

    @work
    async def _compute_figures(self) -> None:
        """Once this key has been answered, and with room for the next ones in between."""
        await asyncio.sleep(_PAINT_SECONDS)
        for _lesson in compute_figures():
            await asyncio.sleep(_PAINT_SECONDS / 4)
        self.redraw()

    def _going_to(self, place: Place, excerpt: str) -> Command:
        item = place.item
        where = kind_name(item.kind) if place.step is None else item.lesson.numbered_title
        return Command(place.title, excerpt, partial(self.go_to, place), where)
