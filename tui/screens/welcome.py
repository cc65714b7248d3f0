"""The first screen of all: choosing a language."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import LANGUAGES, _, language, other_language, set_language
from tui.render import theme, typeset
from tui.screens.base import CourseScreen
from tui.widgets.key_bar import Key
from tui.widgets.page import Page

_CODES = list(LANGUAGES)
_FIRST_OPTION_ROW = 8


class WelcomeScreen(CourseScreen):
    DEFAULT_CSS = """
    WelcomeScreen { align: center middle; }
    #welcome { width: 100%; max-width: 56; height: 11; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,down,left,right,tab", "other"),
        Binding("enter,space", "choose"),
        *(Binding(str(number), f"choose('{code}')") for number, code in enumerate(_CODES, start=1)),
        Binding("q", "app.quit"),
    ]

    def compose_body(self) -> ComposeResult:
        yield Page(self._draw, id="welcome")

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", _("choose"), "down"),
            Key("enter", _("start"), "enter"),
            Key("q", _("quit"), "q"),
        ]

    def help_rows(self) -> list[tuple[str, str]]:
        return [("↑ ↓  enter", _("Choose a language and start."))]

    def action_other(self) -> None:
        set_language(other_language())
        self.redraw()

    def action_choose(self, code: str | None = None) -> None:
        set_language(code or language())
        self.learner.choose_language(language())
        self.app.open(None)

    def on_page_pressed(self, event: Page.Pressed) -> None:
        option = event.y - _FIRST_OPTION_ROW
        if event.page.id == "welcome" and option in range(len(_CODES)) and not event.dragged:
            self.action_choose(_CODES[option])

    def _draw(self, size: Size) -> list[Strip]:
        pitch = _(
            "Learn how machines decide under uncertainty: read a little, move the plots, then "
            "write the code yourself and have it checked."
        )
        lines = typeset.stack(
            [
                typeset.plain(_("Welcome to Clasifica"), size.width, theme.ACCENT + theme.BOLD),
                typeset.plain(pitch, size.width),
            ]
        )
        lines = (lines + [typeset.BLANK] * _FIRST_OPTION_ROW)[: _FIRST_OPTION_ROW - 2]
        lines += [*typeset.plain("Language · Idioma", size.width, theme.MUTED), typeset.BLANK]
        for number, (code, name) in enumerate(LANGUAGES.items(), start=1):
            pointer, style = ("›", theme.ACCENT + theme.BOLD) if code == language() else (" ", None)
            lines += typeset.plain(f"{pointer} {number}  {name}", size.width, style or theme.TEXT)
        return lines
