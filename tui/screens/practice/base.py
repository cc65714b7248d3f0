"""What the practice menu and the results share: a few words on top, and rows to choose from."""

from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from tui.render import typeset
from tui.screens.subscreen import Subscreen
from tui.terminal.keys import Key
from tui.widgets.choice_list import ChoiceList, Row


class PracticeListScreen(Subscreen):
    DEFAULT_CSS = """
    PracticeListScreen { align-horizontal: center; }
    PracticeListScreen #rows { max-width: 96; padding: 0 1 0 2; }
    PracticeListScreen.-tall #rows { padding-top: 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.choices = ChoiceList(self._padded_rows, id="rows", heading=self._draw_lead)

    def lead(self) -> str:
        """Markdown, to go above the rows."""
        raise NotImplementedError

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def enter_help(self) -> str:
        return ""

    def compose_body(self) -> ComposeResult:
        yield self.choices

    def keys(self) -> list[Key]:
        return [
            *self.choices.keys(_("start"), self.enter_help()),
            Key({"shift+tab": -1, "tab": 1}, self.choices.move),
            Key("space", self.choices.choose),
            self.back_key(_("back")),
            self.app.shared_keys().help,
        ]

    def _padded_rows(self) -> list[Row]:
        return [row._replace(note=row.note + " ") if row.note else row for row in self.rows()]

    def _draw_lead(self, size: Size) -> list[Strip]:
        return [*typeset.markdown(self.lead(), size.width), typeset.BLANK]
