"""Steps through a run of the learner's code, with a prompt at every step."""

import asyncio

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from coursekit.tutor.debugger.debugger import Debugger
from coursekit.tutor.debugger.prompt import Prompt
from coursekit.tutor.debugger.recording import Event
from tui.render import theme, typeset
from tui.screens.subscreen import DocumentScreen, Subscreen
from tui.terminal.keys import Key
from tui.widgets.debugger_panes import DebuggerPanes
from tui.widgets.page import Page
from tui.widgets.prompt import PromptPanel

_FAR = 10**6
_STEPS_IN_A_LEAP = 10


class Visit:
    """What is kept between two openings, until the code changes."""

    def __init__(self, debugger: Debugger) -> None:
        self.debugger, self.panes, self.prompt = debugger, DebuggerPanes(debugger), Prompt(debugger)
        self.is_recorded = False


class DebuggerScreen(Subscreen):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    DebuggerScreen #panes { padding: 0 1; }
    DebuggerScreen #code { height: 40%; }
    DebuggerScreen #state { height: 1fr; }
    DebuggerScreen PromptPanel { display: none; height: 42%; border-top: solid $accent; }
    DebuggerScreen.prompting PromptPanel { display: block; }
    DebuggerScreen.-narrow.prompting #code { height: 20%; }
    DebuggerScreen.-narrow.prompting PromptPanel { height: 50%; }
    DebuggerScreen.-wide #panes { layout: horizontal; }
    DebuggerScreen.-wide #code { width: 46%; max-width: 100; height: 100%; margin-right: 2; }
    """

    def __init__(
        self, title: str, visit: Visit, history: list[str], closing_keys: str, *, prompts: bool
    ) -> None:
        """`prompts` opens it at the prompt."""
        super().__init__()
        self._title, self._visit, self._closing_keys = title, visit, closing_keys
        self._debugger, self._panes = visit.debugger, visit.panes
        self._code = Page(self._draw_code, id="code")
        self._state = Page(self._draw_state, id="state")
        self._prompt = PromptPanel(visit.prompt, history, self._position, self.redraw_keys)
        self._opens_at_prompt = prompts
        self._awaits_stop = False
        """The learner asked for the fault before the tutor had found it."""

    def compose_body(self) -> ComposeResult:
        with Container(id="panes"):
            yield self._code
            yield Vertical(self._state, self._prompt)

    def on_mount(self) -> None:
        self._load()
        if self._opens_at_prompt:
            self.action_prompt()

    def on_unmount(self) -> None:
        self._debugger.cancel()

    def crumbs(self) -> list[str]:
        return [self._title, _("Step through")]

    def corner(self) -> Text:
        if not (total := len(self._debugger.recording.steps)):
            return super().corner()
        words = _("step {number}/{total}").format(number=self._panes.position + 1, total=total)
        if self.app.is_own_machine:
            return Text(words, theme.MUTED)
        return Text.assemble((words, theme.MUTED), "  ", super().corner())

    def language_changed(self) -> None:
        self._prompt.language_changed()
        super().language_changed()

    def keys(self) -> list[Key]:
        close, help = Key(self._closing_keys, self.action_back), self.app.shared_keys().help
        steps = Key({"left": -1, "right": 1}, self.move, _("step"), _("One step back or forwards."))
        variables = Key("tab", self.action_variables, help=_("Every variable, and all the output."))
        if self.has_class("prompting"):
            leave = Key("escape", self.action_leave_prompt, _("back"), _("Leave the prompt."))
            moves = [] if self._prompt.field.value else [steps]
            return [*self._prompt.keys(), *moves, variables, close, leave, help]
        if not self._visit.is_recorded:
            early = [Key("enter", self.action_prompt), Key("space", self.move_to_next_stop)]
            return [close, *early, self.back_key(_("back")), help]
        skips = _("Up or down the function, past its calls and the other rounds of a loop.")
        leaps = {"pageup": -_STEPS_IN_A_LEAP, "pagedown": _STEPS_IN_A_LEAP}
        tries = _("Evaluate a line of Python with these variables.")
        return [
            steps,
            Key("enter", self.action_prompt, _("try a line"), tries),
            self._stop_key(),
            Key({"up": -1, "down": 1}, self.move_over, _("skip"), skips),
            Key({"home": -_FAR, "end": _FAR}, self.move, help=_("The first step, or the last.")),
            Key(leaps, self.move, help=_("Ten steps at a time.")),
            variables._replace(label=_("variables")),
            close,
            self.back_key(_("back")),
            help,
            Key.note("•", _("This step changed the variable.")),
            Key.note("✓", _("It has the numbers of that stage of a right answer.")),
            Key.note("=", _("It has them in another order or form, which may be right or not.")),
            Key.note("✗", _("A wrong value. With no mark, a value may be right or wrong.")),
            Key.note("▸", _("A line to look at.")),
        ]

    def _stop_key(self) -> Key:
        stops, steps = self._debugger.stops, self._debugger.recording.steps
        only_breakpoints = all(steps[stop].event is Event.BREAKPOINT for stop in stops)
        label = _("breakpoint") if only_breakpoints else _("to the fault")
        goes = _("The next line to look at, wrong value, error or breakpoint.")
        is_of_use = set(stops) - {self._panes.position}
        return Key("space", self.move_to_next_stop, label, goes).in_bar_if(is_of_use)

    def move(self, by: int) -> None:
        self._go_to(self._panes.position + by)

    def move_over(self, direction: int) -> None:
        if self._panes.step:
            self._go_to(self._debugger.recording.over(self._panes.position, direction))

    def move_to_next_stop(self) -> None:
        if stops := self._debugger.stops:
            self._go_to(next((stop for stop in stops if stop > self._panes.position), stops[0]))
        else:
            self._awaits_stop = True

    def action_prompt(self) -> None:
        self.add_class("prompting")
        self.set_focus(self._prompt.field)
        self._prompt.prepare()

    def action_leave_prompt(self) -> None:
        self.remove_class("prompting")
        self.set_focus(None)
        self.redraw_keys()

    def action_variables(self) -> None:
        if self._panes.step:
            self.app.push_screen(DocumentScreen(lambda: _("Variables"), self._panes.draw_in_full))

    def _go_to(self, position: int) -> None:
        self._panes.position = max(min(position, len(self._debugger.recording.steps) - 1), 0)
        self._awaits_stop = False
        self._redraw_step()

    def _redraw_step(self) -> None:
        self._code.redraw()
        self._state.redraw()
        self.redraw_title()
        self.redraw_keys()

    def _position(self) -> int | None:
        return self._panes.position if self._visit.is_recorded else None

    @work
    async def _load(self) -> None:
        debugger, visit = self._debugger, self._visit
        if not visit.is_recorded:
            await asyncio.to_thread(debugger.record)
            visit.is_recorded = True
            self._panes.position = debugger.opening_position
            self._redraw_step()
        self._prompt.is_ready.set()
        if not debugger.has_looked_closer:
            await asyncio.to_thread(debugger.look_closer)
            self._redraw_step()
            if self._awaits_stop:
                self.move_to_next_stop()

    def _draw_code(self, size: Size) -> list[Strip]:
        if not self._visit.is_recorded:
            return typeset.plain(_("Running…"), size.width, theme.MUTED)
        return self._panes.draw_code(size)

    def _draw_state(self, size: Size) -> list[Strip]:
        return self._panes.draw_state(size) if self._visit.is_recorded else []
