"""A list of commands to choose from."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from tui.render import theme
from tui.screens.host import Command
from tui.screens.subscreen import Subscreen
from tui.terminal.keys import Key
from tui.widgets.choice_list import ChoiceList, Row


class Menu(Subscreen):
    DEFAULT_CSS = """
    Menu { align-horizontal: center; }
    Menu #hits { max-width: 100; height: 1fr; padding-left: 1; }
    """

    def __init__(self, commands: Callable[[], Sequence[Command]]) -> None:
        super().__init__()
        self._commands = commands
        self.choices = ChoiceList(self._rows, id="hits", if_empty=self.draw_empty)

    def compose_body(self) -> ComposeResult:
        yield self.choices

    def entries(self) -> list[Command]:
        return list(self._commands())

    def draw_empty(self, size: Size) -> list[Strip]:
        return []

    def keys(self) -> list[Key]:
        return [*self.choices.keys(_("open"), under_field=self.is_typing()), self.back_key()]

    def _rows(self) -> list[Row]:
        return [
            Row(
                Text(command.name, theme.BOLD),
                partial(self._run, command),
                Text(command.note, theme.MUTED),
                Text(command.detail, theme.MUTED),
            )
            for command in self.entries()
        ]

    def _run(self, command: Command) -> None:
        self.action_back()
        self.app.call_next(command.run)
