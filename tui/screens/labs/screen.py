"""A lesson's lab, with its challenges."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip
from textual.timer import Timer

from classroom.learner.challenges import Challenges
from coursekit.authoring.labs import TextBox
from coursekit.course.contents import Item
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.screens.labs.bench import BenchScreen
from tui.widgets.key_bar import Key

# Sweeping past the right setting does not meet a challenge. Stopping on it does.
SETTLE_SECONDS = 0.5


class LabScreen(BenchScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "next_challenge"),
        Binding("enter", "proceed"),
        Binding("n,ctrl+n", "next_item"),
    ]

    def __init__(self, item: Item) -> None:
        super().__init__(item, item.lesson.make_lab)
        self.challenges = Challenges(item.id, self.bench, self.learner.record)
        self._settling: Timer | None = None

    def on_mount(self) -> None:
        self.learner.record.visit(self.item.id)

    def keys(self) -> list[Key]:
        keys = [Key("←→", _("adjust"), "right"), Key("↑↓", _("control"), "down")]
        is_typing = isinstance(self._control, TextBox)
        if is_typing:
            keys[0] = Key("^u", _("clear"), "ctrl+u")
        if self.challenges.all_are_met:
            keys.append(Key("enter", _("continue"), "enter"))
        elif self.challenges.current_is_met:
            keys.append(Key("enter", _("next challenge"), "enter"))
        elif not is_typing:
            keys.append(Key("c", _("other challenge"), "c"))
        if not is_typing:
            keys.append(Key("r", _("reset"), "r"))
        help_key = Key("f8" if is_typing else "?", _("help"), "f8")
        return [*keys, Key("esc", _("map"), "escape"), help_key]

    def help_rows(self) -> list[tuple[str, str]]:
        return [
            *super().help_rows(),
            ("c", _("Show another challenge. To meet one, stop on a setting that solves it.")),
            ("n", _("Go on to what follows this lab.")),
            ("esc", _("Back to the course map.")),
        ]

    def action_next_challenge(self) -> None:
        self.challenges.advance()
        self._changed()

    def action_proceed(self) -> None:
        if self.challenges.all_are_met:
            self.action_next_item()
        elif self.challenges.current_is_met:
            self.action_next_challenge()

    def _changed(self) -> None:
        super()._changed()
        if self._settling:
            self._settling.stop()
        self._settling = self.set_timer(SETTLE_SECONDS, self._settled)

    def _settled(self) -> None:
        self.challenges.check()
        self.redraw()

    def _draw_task(self, size: Size) -> list[Strip]:
        challenges = self.challenges
        count = f"{challenges.position + 1}/{len(challenges.all)}"
        if challenges.current_is_met:
            lead, text = _("✓ Solved {count}"), challenges.current.takeaway
        else:
            lead, text = _("Challenge {count}"), challenges.current.task
        lead = lead.format(count=count) + " "
        body = typeset.plain(text, size.width - len(lead))
        return typeset.hang(body, lead, theme.ACCENT + theme.BOLD)
