"""A screen that opens over another, and returns to it."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from tui.screens.base import CourseScreen
from tui.terminal.keys import Key
from tui.widgets.reader import Reader, scroll_keys


class Subscreen(CourseScreen):
    def action_back(self) -> None:
        self.app.close(self)

    def back_key(self, label: str = "") -> Key:
        return Key("escape,q", self.action_back, label or _("close"), _("Go back."))

    def keys(self) -> list[Key]:
        if isinstance(self.focused, Reader):
            return [*scroll_keys(self.focused), self.back_key()]
        return [self.back_key()]


class DocumentScreen(Subscreen):
    """One page to read."""

    AUTO_FOCUS = "Reader"
    DEFAULT_CSS = """
    DocumentScreen { align-horizontal: center; }
    DocumentScreen Reader { max-width: 100; padding-left: 1; }
    DocumentScreen.-tall Reader { padding-top: 1; }
    """

    def __init__(self, title: Callable[[], str], draw: Callable[[Size], list[Strip]]) -> None:
        super().__init__()
        self._title, self._draw = title, draw

    def compose_body(self) -> ComposeResult:
        yield Reader(self._draw, scrolls=True)

    def crumbs(self) -> list[str]:
        return [self._title()]
