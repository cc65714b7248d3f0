"""A code screen's way into the debugger. It keeps the prompt's history between visits."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from coursekit.grading.attempt import Attempt
from coursekit.i18n import _
from tui.screens.host import Command, ScreenHost
from tui.terminal.keys import Key

if TYPE_CHECKING:  # These load numpy.
    from coursekit.tutor.tutor import Tutor
    from tui.screens.debugger import Visit

_KEYS = "f10,ctrl+d"


class Debugging:
    def __init__(
        self, app: ScreenHost, title: Callable[[], str], enter: Callable[..., None]
    ) -> None:
        """`enter` is the screen's action. It takes `prompts`, and calls `open`."""
        self._app, self._title, self._enter = app, title, enter
        self._visit: Visit | None = None
        self._history: list[str] = []

    def key(self) -> Key:
        steps = _("Step through your code, see its variables and try a line.")
        return Key(_KEYS, self._enter, _("debug"), steps)

    def commands(self) -> list[Command]:
        key, tries = self.key(), _("A Python prompt, with your functions and variables.")
        return [
            Command.for_key(key, _("Step through"), key.help),
            Command(_("Try a line"), tries, partial(self._enter, prompts=True)),
        ]

    def attempt_on(self, source: bytes) -> Attempt | None:
        """That of the last visit, if the code is the same."""
        visit = self._visit
        is_current = visit and visit.is_recorded and visit.debugger.attempt.source == source
        return visit.debugger.attempt if visit and is_current else None

    def open(self, attempt: Attempt, tutor: "Tutor | None", *, prompts: bool = False) -> None:
        from coursekit.tutor.debugger.debugger import Debugger
        from tui.screens.debugger import DebuggerScreen, Visit

        visit = self._visit
        if not (visit and visit.is_recorded and visit.debugger.attempt is attempt):
            self._visit = visit = Visit(Debugger(attempt, tutor.report if tutor else None))
        screen = DebuggerScreen(self._title(), visit, self._history, _KEYS, prompts=prompts)
        self._app.push_screen(screen)
