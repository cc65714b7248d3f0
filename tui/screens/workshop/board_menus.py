"""Where the instructor writes an announcement, and picks the step to invite everyone to."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Size
from textual.strip import Strip

from classroom.workshop.limits import ANNOUNCEMENT_CHARACTERS
from coursekit.authoring.labs import TextBox
from coursekit.course.contents import course
from coursekit.course.search import Place
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.render.wording import place_name
from tui.screens.base import Command
from tui.screens.palette import Palette, TypedMenu
from tui.widgets.key_bar import Key


class AnnounceScreen(TypedMenu):
    def __init__(self, send: Callable[[str], None]) -> None:
        super().__init__(lambda: [Command("", "", partial(send, self.typed.strip()))])

    @property
    def box(self) -> TextBox:
        return TextBox("announcement", _("Say"), "", most_characters=ANNOUNCEMENT_CHARACTERS)

    def crumbs(self) -> list[str]:
        return [_("Announce")]

    def keys(self) -> list[Key]:
        return [Key("enter", _("send"), "enter"), Key("esc", _("cancel"), "escape")]

    def draw_entries(self, size: Size) -> list[Strip]:
        if text := self.typed.strip():
            return typeset.plain(
                _("Instructor: {text}").format(text=text), size.width, theme.ACCENT
            )
        advice = _(
            "It stays on each screen until it is read. An empty one takes the last one down."
        )
        return typeset.plain(advice, size.width, theme.MUTED)


class InviteScreen(Palette):
    def __init__(self, suggestions: list[str], send: Callable[[str], None]) -> None:
        super().__init__(self._places)
        self._suggestions, self._send = suggestions, send

    def crumbs(self) -> list[str]:
        return [_("Invite everyone to")]

    def keys(self) -> list[Key]:
        return [
            super().keys()[0],
            Key("enter", _("invite"), "enter"),
            Key("esc", _("cancel"), "escape"),
        ]

    def go_to(self, place: Place) -> None:
        steps = place.item.lesson.steps
        self._send(place.item.id + ("" if place.step is None else f"/{steps[place.step].id}"))

    def _places(self) -> list[Command]:
        """Typing hands over to the search, which also finds single steps."""
        return [
            Command(
                place_name(address),
                course()[address.partition("/")[0]].summary,
                partial(self._send, address),
            )
            for address in ([] if self.typed else dict.fromkeys([*self._suggestions, *course()]))
        ]
