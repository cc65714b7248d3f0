"""Where the instructor writes an announcement, and picks the step to invite everyone to."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.workshop.limits import ANNOUNCEMENT_CHARACTERS
from coursekit.course.contents import course
from coursekit.course.search import Place
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.render.wording import place_name
from tui.screens.host import Command
from tui.screens.palette import Palette
from tui.screens.subscreen import Subscreen
from tui.terminal.keys import Key
from tui.widgets.page import Page
from tui.widgets.text_field import LabelledField, TextField


class AnnounceScreen(Subscreen):
    AUTO_FOCUS = "TextField"
    DEFAULT_CSS = """
    AnnounceScreen { align-horizontal: center; }
    AnnounceScreen LabelledField { height: 3; max-width: 100; padding: 1; }
    AnnounceScreen #preview { height: 1fr; max-width: 100; padding: 0 1; }
    """

    def __init__(self, send: Callable[[str], None]) -> None:
        super().__init__()
        self._send, self._preview = send, Page(self._draw_preview, id="preview")
        self._field = TextField(lambda text: self._preview.redraw(), ANNOUNCEMENT_CHARACTERS)

    def compose_body(self) -> ComposeResult:
        yield LabelledField(lambda: _("Say"), self._field)
        yield self._preview

    def crumbs(self) -> list[str]:
        return [_("Announce")]

    def keys(self) -> list[Key]:
        return [Key("enter", self.action_send, _("send")), self.back_key(_("cancel"))]

    def action_send(self) -> None:
        self.action_back()
        self._send(self._field.value.strip())

    def _draw_preview(self, size: Size) -> list[Strip]:
        if text := self._field.value.strip():
            return typeset.plain(self.as_seen(text), size.width, theme.ACCENT)
        return typeset.plain(self.advice(), size.width, theme.MUTED)

    def as_seen(self, text: str) -> str:
        return _("Instructor: {text}").format(text=text)

    def advice(self) -> str:
        return _("It stays on each screen until it is read. An empty one takes the last one down.")


class MessageScreen(AnnounceScreen):
    def __init__(self, name: str, send: Callable[[str], None]) -> None:
        super().__init__(send)
        self._recipient = name

    def crumbs(self) -> list[str]:
        return [_("Message to {name}").format(name=self._recipient)]

    def as_seen(self, text: str) -> str:
        return _("Instructor, to you alone: {text}").format(text=text)

    def advice(self) -> str:
        return _("Nobody else sees it, and it waits if they are away. An empty one takes it back.")


class InviteScreen(Palette):
    def __init__(self, suggestions: list[str], standing: str, send: Callable[[str], None]) -> None:
        """`send` is given an address, or nothing to withdraw the `standing` invitation."""
        super().__init__(self._places)
        self._suggestions, self._standing, self._send = suggestions, standing, send

    def crumbs(self) -> list[str]:
        return [_("Invite everyone to")]

    def keys(self) -> list[Key]:
        return [*self.choices.keys(_("invite"), under_field=True), self.back_key(_("cancel"))]

    def go_to(self, place: Place) -> None:
        steps = place.item.lesson.steps
        self._send(place.item.id + ("" if place.step is None else f"/{steps[place.step].id}"))

    def _places(self) -> list[Command]:
        """Typing hands over to the search, which also finds single steps."""
        withdraw = Command(
            _("Withdraw the invitation"), place_name(self._standing), partial(self._send, "")
        )
        withdrawals = [withdraw] if self._standing else []
        if self.typed:
            return withdrawals
        places = [
            Command(
                place_name(address),
                course()[address.partition("/")[0]].summary,
                partial(self._send, address),
            )
            for address in dict.fromkeys([*self._suggestions, *course()])
            if address.partition("/")[0] in course()
        ]
        return [*places[:1], *withdrawals, *places[1:]]  # Enter alone still invites.
