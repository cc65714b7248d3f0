"""A screen that opens over another, and returns to it."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from tui.screens.base import CourseScreen
from tui.widgets.key_bar import Key
from tui.widgets.reader import Reader


class Overlay(CourseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "back")]

    def action_back(self) -> None:
        self.app.close(self)

    def keys(self) -> Sequence[Key]:
        return [Key("↑↓", _("scroll"), "pagedown"), Key("esc", _("close"), "escape")]

    def help_rows(self) -> list[tuple[str, str]]:
        return [("↑ ↓  pgup pgdn", _("Scroll.")), ("esc", _("Go back."))]


class Sheet(Overlay):
    """One page to read."""

    AUTO_FOCUS = "Reader"
    DEFAULT_CSS = """
    Sheet { align-horizontal: center; }
    Sheet Reader { max-width: 100; padding-left: 1; }
    Sheet.-tall Reader { padding-top: 1; }
    """

    def __init__(self, title: Callable[[], str], draw: Callable[[Size], list[Strip]]) -> None:
        super().__init__()
        self._title, self._draw = title, draw

    def compose_body(self) -> ComposeResult:
        yield Reader(self._draw, scrolls=True)

    def crumbs(self) -> list[str]:
        return [self._title()]
