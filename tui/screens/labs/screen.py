"""A lesson's lab, with its challenges."""

from functools import partial

from textual.geometry import Size
from textual.strip import Strip
from textual.timer import Timer

from classroom.learner.challenges import Challenges
from coursekit.course.contents import Item
from coursekit.course.guarded_lab import guarded_lab
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.screens.labs.base import BaseLabScreen
from tui.terminal.keys import Key

# Sweeping past the right setting does not meet a challenge. Stopping on it does.
SETTLE_SECONDS = 0.5


class LabScreen(BaseLabScreen):
    def __init__(self, item: Item) -> None:
        super().__init__(item, partial(guarded_lab, item))
        self.challenges = Challenges(
            item.id, self.state, self.learner.record, lambda: self.app.solutions_are_held
        )
        self._picked = self._control_for_challenge()
        self._settling: Timer | None = None

    def on_mount(self) -> None:
        self.learner.visit(self.item)

    def keys(self) -> list[Key]:
        onward = ""
        if self.challenges.all_are_met:
            onward = _("continue")
        elif self.challenges.current_is_met:
            onward = _("next challenge")
        shows = _("Show another challenge. To meet one, stop on a setting that solves it.")
        other = Key("c,ctrl+o", self.action_next_challenge, _("other challenge"), shows)
        hints = _("Get a hint, one at a time. The last gives a solution.")
        if self.app.solutions_are_held:
            hints = _("Get a hint, one at a time.")
        hint = Key("f2", self.action_hint, _("hint"), hints)
        reveals = _("Show every control and figure, or only those that the challenges so far need.")
        label = _("fewer") if self.challenges.shows_all else _("show all")
        everything = Key("a,f4", self.action_show_all, label, reveals)
        return [
            *self.control_keys(),
            Key("enter", self.action_proceed, onward),
            hint.in_bar_if(not onward),
            everything.in_bar_if(self.challenges.shows_all or self.state.revealed is not None),
            self.reset_key(),
            other.in_bar_if(not onward),
            Key("n,ctrl+n", self.action_next_item, help=_("Go on to what follows this lab.")),
            self.back_key(),
            self.app.shared_keys().help,
        ]

    def action_next_challenge(self) -> None:
        self.challenges.advance()
        self._pick(self._control_for_challenge())
        self._changed()

    def _control_for_challenge(self) -> str:
        keys = [control.key for control in self.state.controls]
        return next((k for k in self.challenges.current.needs if k in keys), self._control.key)

    def action_hint(self) -> None:
        self.challenges.next_hint()
        self.redraw()

    def action_show_all(self) -> None:
        self.challenges.toggle_all()
        self._show_texts()
        self._pick(self._control.key)
        self._changed()

    def action_proceed(self) -> None:
        if self.challenges.all_are_met:
            self.action_next_item()
        elif self.challenges.current_is_met:
            self.action_next_challenge()

    def _changed(self) -> None:
        self.challenges.put_hint_away()
        super()._changed()
        if self._settling:
            self._settling.stop()
        self._settling = self.set_timer(SETTLE_SECONDS, self._settled)

    def _settled(self) -> None:
        self.challenges.check()
        self.redraw()

    def _draw_sentence(self, size: Size) -> list[Strip]:
        """A hint takes its place, so that the plots keep their size."""
        seen = self.challenges.hints_seen
        hints = self.challenges.hints if self.challenges.shows_hint else []
        if not 0 < seen <= len(hints):  # The solution may have been held back since.
            return super()._draw_sentence(size)
        lead = _("Hint {number}/{total}").format(number=seen, total=len(hints)) + " "
        body = typeset.plain(hints[seen - 1], size.width - len(lead))
        return typeset.hang(body, lead, theme.ACCENT)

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
