"""The keys of the screen beneath, and those that work everywhere."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from tui.render import theme, typeset
from tui.screens.overlay import Sheet


class HelpScreen(Sheet):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,f8,enter", "back")]

    def __init__(self, rows: Callable[[], list[tuple[str, str]]]) -> None:
        super().__init__(lambda: _("Help"), self._draw_keys)
        self._rows = rows

    def _draw_keys(self, size: Size) -> list[Strip]:
        everywhere = [
            *self.app.own_help_rows(),
            ("ctrl+p", _("Search the course; glossary, formula sheet, light or dark.")),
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
