"""The keys of the screen beneath, and those that work everywhere."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.strip import Strip

from exercises.i18n import _
from tui import theme, typeset
from tui.widgets.key_bar import Key, KeyBar
from tui.widgets.page import Page


class HelpScreen(ModalScreen[None]):
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    HelpScreen { background: $background; align-horizontal: center; }
    HelpScreen #keys { max-width: 96; padding: 1 1 0 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,f8,q,enter", "dismiss"),
        Binding("ctrl+q,ctrl+c", "app.quit"),
        Binding("up,pageup", "turn(-1)"),
        Binding("down,pagedown,space", "turn(1)"),
    ]

    def __init__(self, rows: Callable[[], list[tuple[str, str]]]) -> None:
        super().__init__()
        self._rows = rows
        self._page = Page(self._draw, id="keys", scrolls=True)

    def compose(self) -> ComposeResult:
        yield self._page
        yield KeyBar(lambda: [Key("esc", _("close"), "escape")])

    def action_turn(self, pages: int) -> None:
        self._page.scroll_pages(pages)

    def _draw(self, size: Size) -> list[Strip]:
        everywhere = [
            ("ctrl+l", "English / Español"),
            ("ctrl+q", _("Quit. Your place and your drafts are saved as you go.")),
            (_("mouse"), _("Click and scroll. Hold shift to select text to copy.")),
        ]
        sections = {_("Keys here"): self._rows(), _("Everywhere"): everywhere}
        indent = max(len(keys) for rows in sections.values() for keys, _text in rows) + 2
        parts = []
        for title, rows in sections.items():
            lines = typeset.plain(title, size.width, theme.BOLD)
            for keys, text in rows:
                body = typeset.plain(text, size.width - indent)
                lines += typeset.hang(body, keys.ljust(indent), theme.ACCENT)
            parts.append(lines)
        return typeset.stack(parts)
