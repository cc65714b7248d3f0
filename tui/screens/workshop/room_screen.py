"""A learner's view of the room: the instructor's last words, and what can be said back."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.workshop.participant import Participant
from coursekit.i18n import _
from coursekit.text import printable
from tui.render import theme, typeset
from tui.screens.host import Command
from tui.screens.menu import Menu
from tui.widgets.page import Page


class RoomScreen(Menu):
    DEFAULT_CSS = """
    RoomScreen #banner { display: none; }
    RoomScreen #about-room { height: auto; max-width: 100; padding: 1; }
    """

    def __init__(
        self,
        participant: Participant,
        commands: Callable[[], list[Command]],
        on_leaving: Callable[[], None],
    ) -> None:
        super().__init__(commands)
        self._participant, self._on_leaving = participant, on_leaving

    def compose_body(self) -> ComposeResult:
        yield Page(self._draw_about, id="about-room")
        yield from super().compose_body()

    def crumbs(self) -> list[str]:
        return [_("The room")]

    def action_back(self) -> None:
        super().action_back()
        self._on_leaving()

    def _draw_about(self, size: Size) -> list[Strip]:
        text = printable(self._participant.notices.announcement)
        said = _("Instructor: {text}").format(text=text)
        message = printable(self._participant.message.text)
        private = _("Instructor, to you alone: {text}").format(text=message)
        seen = _(
            "The instructor can see where you are, your answers, your code and its feedback. To "
            "take your work home, run these on your own computer:"
        )
        commands = f"{self._participant.export_command}\nclasifica import work.json"
        return typeset.stack(
            [
                typeset.plain(said, size.width, theme.ACCENT) if text else [],
                typeset.plain(private, size.width, theme.ACCENT) if message else [],
                typeset.plain(seen, size.width, theme.MUTED)
                + typeset.hang(typeset.plain(commands, size.width - 2, theme.CODE), "  "),
            ]
        )
