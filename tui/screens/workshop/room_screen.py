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
    RoomScreen #messages { height: auto; max-width: 100; padding: 0 1; }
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
        yield Page(self._draw_messages, id="messages")
        yield from super().compose_body()
        yield Page(self._draw_about, id="about-room")

    def crumbs(self) -> list[str]:
        return [_("The room")]

    def action_back(self) -> None:
        super().action_back()
        self._on_leaving()

    def _draw_messages(self, size: Size) -> list[Strip]:
        notes = []
        if text := printable(self._participant.notices.announcement):
            notes.append(_("Instructor: {text}").format(text=text))
        if text := printable(self._participant.message.text):
            notes.append(_("Instructor, to you alone: {text}").format(text=text))
        lines = typeset.stack([typeset.plain(note, size.width, theme.ACCENT) for note in notes])
        return [typeset.BLANK, *lines, typeset.BLANK] if lines else [typeset.BLANK]

    def _draw_about(self, size: Size) -> list[Strip]:
        seen = _(
            "The instructor can see where you are, your answers, your code and its feedback. To "
            "take your work home, run these on your own computer:"
        )
        commands = f"{self._participant.export_command}\nclasifica import work.json"
        listed = typeset.hang(typeset.plain(commands, size.width - 2, theme.CODE), "  ")
        return typeset.plain(seen, size.width, theme.MUTED) + listed
