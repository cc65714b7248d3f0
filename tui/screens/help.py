"""The keys of the screen beneath, and those that work everywhere."""

from collections.abc import Callable

from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from tui.render import theme, typeset
from tui.screens.base import CourseScreen
from tui.screens.subscreen import DocumentScreen
from tui.terminal.keys import Key


class HelpScreen(DocumentScreen):
    def __init__(self, beneath: CourseScreen, everywhere: Callable[[], list[Key]]) -> None:
        super().__init__(lambda: _("Help"), self._draw_keys)
        self._beneath, self._everywhere = beneath, everywhere

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("enter", self.action_back)]

    def _draw_keys(self, size: Size) -> list[Strip]:
        everywhere, is_typing = self._everywhere(), self._beneath.is_typing()
        shared = [key.keys for key in everywhere]
        table = self._beneath.keys()
        here = [key for key in table if key.keys not in shared]
        sections = {
            title: [(key.all_names(is_typing), key.help) for key in keys if key.help]
            for title, keys in ((_("Keys here"), here), (_("Everywhere"), everywhere))
        }
        parts = []
        for title, rows in sections.items():
            indent = max((len(keys) for keys, _text in rows), default=0) + 2
            lines = typeset.plain(title, size.width, theme.BOLD)
            for keys, text in rows:
                body = typeset.plain(text, size.width - indent)
                lines += typeset.hang(body, keys.ljust(indent), theme.ACCENT)
            parts.append(lines)
        return typeset.stack(parts)
