"""The first screen of all: choosing a language."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import LANGUAGES, _, language, set_language
from tui.render import theme, typeset
from tui.screens.base import CourseScreen
from tui.terminal.keys import Key
from tui.widgets.choice_list import ChoiceList, Row

_CODES = list(LANGUAGES)
_FIRST_OPTION_ROW = 8


class WelcomeScreen(CourseScreen):
    DEFAULT_CSS = """
    WelcomeScreen { align: center middle; }
    #welcome { width: 100%; max-width: 56; scrollbar-gutter: auto; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._choices = ChoiceList(
            self._rows, id="welcome", heading=self._draw_pitch, on_move=self._preview
        )
        self._choices.styles.height = _FIRST_OPTION_ROW + len(_CODES) + 1

    def compose_body(self) -> ComposeResult:
        yield self._choices

    def on_mount(self) -> None:
        self.language_changed()

    def language_changed(self) -> None:
        self._choices.select(_CODES.index(language()))

    def keys(self) -> list[Key]:
        numbers = {str(number): code for number, code in enumerate(_CODES, start=1)}
        return [
            Key({"up,left": -1, "down,right,tab": 1}, self.action_cycle, _("choose")),
            Key("enter,space", self._choices.choose, _("start"), _("Choose a language and start.")),
            Key(numbers, self.action_choose),
            self.quit_key()._replace(label=_("quit")),
        ]

    def action_cycle(self, by: int) -> None:
        self._choices.select((self._choices.position + by) % len(_CODES))

    def _preview(self, position: int) -> None:
        set_language(_CODES[position])
        self.redraw()

    def _rows(self) -> list[Row]:
        return [
            Row(Text(f"{number}  {name}"), partial(self.action_choose, code))
            for number, (code, name) in enumerate(LANGUAGES.items(), start=1)
        ]

    def action_choose(self, code: str) -> None:
        set_language(code)
        self.learner.choose_language(language())
        self.app.open(None)

    def _draw_pitch(self, size: Size) -> list[Strip]:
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
        return [*lines, *typeset.plain("Language · Idioma", size.width, theme.MUTED), typeset.BLANK]
