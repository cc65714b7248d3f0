"""An editor with a panel of results under it: what exercises and code examples share."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from rich.segment import Segment
from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Size
from textual.strip import Strip
from textual.widgets.text_area import Selection

from classroom.learner.draft import Draft
from coursekit.course.contents import Item
from coursekit.grading.attempt import Attempt
from coursekit.grading.verdict import Status, Verdict
from coursekit.i18n import _
from coursekit.sandbox.job import Job
from tui.render import theme, typeset
from tui.screens.debugging import Debugging
from tui.screens.editor import EditorScreen
from tui.screens.host import Command
from tui.terminal.keys import Key
from tui.widgets.assisted_editor import AssistedEditor
from tui.widgets.feedback import verdict_lines
from tui.widgets.page import Page
from tui.widgets.reader import Reader, scroll_keys

if TYPE_CHECKING:  # It loads numpy.
    from coursekit.tutor.tutor import Tutor

T = TypeVar("T")
Notice = Callable[[int], list[Strip]]
# A quick verdict replaces the last one directly, with no flash of "Checking…" between.
_PATIENCE_SECONDS = 0.15
_PATIENCE_TO_EXPLAIN_SECONDS = 0.02


class CodeScreen(EditorScreen):
    DEFAULT_CSS = """
    #results { height: auto; border-top: solid $panel; }
    #results:focus-within { border-top: solid $accent; }
    #results Page { height: auto; padding-left: 1; }
    #results #feedback { max-height: 46vh; }
    #results #feedback:focus { max-height: 72vh; }
    """

    def __init__(self, item: Item, draft: Draft) -> None:
        super().__init__(item, draft)
        self.verdict: Verdict | None = None
        self.notice: Notice = self.draw_introduction
        self._attempt: Attempt | None = None
        self._judged: Attempt | None = None
        self.tutor: Tutor | None = None
        """Of the attempt that was last judged, unless it passed."""
        self._looking_since: Selection | None = None
        """Where the cursor was when the tutor began. Any key that moves it stops the tutor."""
        self.verdict_is_stale = False
        self._feedback = Reader(self._draw_feedback, id="feedback", scrolls=True)
        self.debugging = Debugging(self.app, lambda: self.item.title, self.action_step)

    def compose_editor(self, *above_feedback: Page) -> ComposeResult:
        with Vertical(id="work"):
            yield from self.compose_draft()
            yield Vertical(*above_feedback, self._feedback, id="results")

    def draw_introduction(self, width: int) -> list[Strip]:
        return []

    def show_early_marks(self, attempt: Attempt) -> None:
        """The code has ended, and its explanation is taking a moment."""

    def say_still_explaining(self) -> None:
        """It is taking a while."""

    def diagnosed(self, verdict: Verdict) -> None:
        """The tutor has had its closer look."""

    def attempt_to_step_through(self) -> Attempt:
        """For code that has not been run as it stands. It is not recorded or shown."""
        job = Job(self.draft.source, str(self.draft.path.absolute()), is_follow_up=True)
        return Attempt(self.app.sandbox, job)

    def is_worth_stepping_through(self, attempt: Attempt) -> bool:
        return True

    def editing_keys(self) -> list[Key]:
        """This screen's own keys, with `run_key` and the debugger's among them."""
        raise NotImplementedError

    def run_key(self, keys: str = "f5,ctrl+g,shift+f4") -> Key:
        text = _("Run the file, __main__ included. ctrl+c stops it.")
        return Key(keys, self.action_run, _("run"), text)

    def on_mount(self) -> None:
        self.call_after_refresh(self.app.sandbox.warm_up, self.draft.text)

    def on_unmount(self) -> None:
        self._cancel()

    def on_text_area_selection_changed(self) -> None:
        if self._looking_since not in (None, self.editor.selection):
            self._stop_looking()

    def on_text_area_changed(self) -> None:
        self._stop_looking()
        is_stale = self._judged is not None and self._judged.source != self.draft.source
        if is_stale != self.verdict_is_stale:
            self.verdict_is_stale = is_stale
            self.redraw()
            self.call_after_refresh(self._fit_to_feedback, 0)

    def on_assisted_editor_hint_changed(self, event: AssistedEditor.HintChanged) -> None:
        self.query_one("#results").border_title = event.hint + " " if event.hint else None

    def keys(self) -> list[Key]:
        more = Key(
            "f6,shift+f7",
            self.action_read_feedback,
            _("more"),
            _("Enlarge and scroll the feedback."),
        )
        keys = self.editing_keys()
        keys.insert(2, more.in_bar_if(self._feedback.has_more_below))
        keys.insert(0, Key("ctrl+c", self.action_interrupt, _("stop")).in_bar_if(self._attempt))
        keys += self.editor_keys()
        back = self.back_key()
        if isinstance(self.focused, Reader):
            keys = [*scroll_keys(self.focused), *(key._replace(label="") for key in keys)]
            back = Key("escape", self.focus_editor, _("back to the code"), _("Go back."))
        elif self.focused is self.find_bar.field:
            *steps, back = self.find_bar.keys()
            keys = [*steps, *(key._replace(label="") for key in keys)]
        return [*keys, back, self.app.shared_keys().help, *self.editor_notes()]

    def commands(self) -> list[Command]:
        detail = _("Your present text is kept under “Earlier versions”.")
        reset = Command(_("Reset to the starter"), detail, self.editor.reset)
        return [*super().commands(), *self.debugging.commands(), reset]

    def language_changed(self) -> None:
        self.editor.follow_language()
        self.editor.assist_soon()
        if self.verdict and self._judged:
            self.verdict = (self.tutor or self._judged).verdict()
        self.redraw()

    def action_read_feedback(self) -> None:
        was_reading = self.focused is self._feedback
        self.focus_editor()
        if not was_reading:
            self.set_focus(self._feedback)

    def action_run(self) -> None:
        self.editor.sync()
        self.begin(Attempt.run(self.app.sandbox, self.draft.source, self.draft.path), _("Running…"))

    def action_step(self, *, prompts: bool = False) -> None:
        self.editor.sync()
        self.focus_editor()
        judged, source = self._judged, self.draft.source
        if judged and judged.source == source and self.is_worth_stepping_through(judged):
            self.debugging.open(judged, self.tutor, prompts=prompts)
        else:
            attempt = self.debugging.attempt_on(source) or self.attempt_to_step_through()
            self.debugging.open(attempt, None, prompts=prompts)

    def action_interrupt(self) -> None:
        if self._attempt:
            self._cancel()
            self.say(_("Stopped."))
        elif self.focused is self.editor and self.editor.selected_text:
            self.editor.action_copy()
        else:
            advice = _("To quit, press {key}. Your draft is saved as you type.")
            self.notify(advice.format(key=self.app.shared_keys().quit.name()), timeout=3)

    def begin(
        self, attempt: Attempt, waiting: str, then: Callable[[Verdict], None] | None = None
    ) -> None:
        self._cancel()
        self._attempt = attempt
        self.focus_editor()
        self._await_verdict(attempt, waiting, then)

    def say(self, text: str) -> None:
        self.show(lambda width: typeset.plain(text, width, theme.MUTED))

    def show(self, notice: Notice, verdict: Verdict | None = None) -> None:
        self.notice, self.verdict = notice, verdict
        self.redraw()
        self.call_after_refresh(self._fit_to_feedback, 0)

    def _stop_looking(self) -> None:
        if self.tutor and self._looking_since is not None:
            self._looking_since = None
            self.tutor.cancel()

    def _cancel(self) -> None:
        self._stop_looking()
        if self._attempt:
            self._attempt.cancel()
            self._attempt = None

    @work
    async def _await_verdict(
        self, attempt: Attempt, waiting: str, then: Callable[[Verdict], None] | None
    ) -> None:
        selection = self.editor.selection
        await self._step(attempt, attempt.finish, {_PATIENCE_SECONDS: partial(self.say, waiting)})
        if_slow: dict[float, Callable[[], None]] = {
            _PATIENCE_TO_EXPLAIN_SECONDS: partial(self.show_early_marks, attempt),
            _PATIENCE_SECONDS: self.say_still_explaining,
        }
        verdict = await self._step(attempt, attempt.verdict, if_slow)
        if attempt is not self._attempt:
            return
        self._attempt = None
        if then:
            then(verdict)
        self._judged, self.verdict_is_stale = attempt, attempt.source != self.draft.source
        self.tutor = None
        if verdict.status is not Status.PASSED and not self.verdict_is_stale:
            from coursekit.tutor.tutor import Tutor

            self.tutor = Tutor(attempt)
        self.show(self._draw_verdict, self.tutor.verdict() if self.tutor else verdict)
        moves_cursor = self.editor.selection == selection
        self._point_at_the_fault(moves_cursor=moves_cursor)
        if attempt.reached_breakpoint and self.is_active and not self.verdict_is_stale:
            self.action_step()
        if self.tutor and self.tutor.is_pending:
            await self._look_closer(self.tutor, moves_cursor=moves_cursor)

    async def _look_closer(self, tutor: "Tutor", *, moves_cursor: bool) -> None:
        self._looking_since = self.editor.selection
        verdict = await asyncio.to_thread(tutor.look)
        if tutor is not self.tutor or not self.is_attached:
            return
        # News of a key that has just moved the cursor may still be on its way here.
        was_stopped, self._looking_since = self._looking_since != self.editor.selection, None
        self.show(self.notice, verdict if self.verdict else None)
        if not was_stopped:
            self.diagnosed(verdict)
            self._point_at_the_fault(moves_cursor=moves_cursor)

    def _point_at_the_fault(self, *, moves_cursor: bool) -> None:
        """A cursor that the learner has moved since asking stays where they put it."""
        if self.verdict and not self.verdict_is_stale:
            self.editor.mark_lines([line.number for line in self.verdict.lines])
            if self.verdict.line and moves_cursor:
                self.editor.go_to_line(self.verdict.line)

    async def _step(
        self, attempt: Attempt, work: Callable[[], T], if_slow: Mapping[float, Callable[[], None]]
    ) -> T:
        """`if_slow` has what to do after each further wait of so many seconds."""
        pending = asyncio.create_task(asyncio.to_thread(work))
        for patience, tell in if_slow.items():
            if (await asyncio.wait([pending], timeout=patience))[0]:
                break
            if attempt is self._attempt:
                tell()
        return await pending

    def _fit_to_feedback(self, line: int) -> None:
        self._feedback.reveal(line, line)
        self.editor.scroll_cursor_visible()
        self.redraw_keys()

    def _draw_feedback(self, size: Size) -> list[Strip]:
        return self.notice(size.width)

    def _draw_verdict(self, width: int) -> list[Strip]:
        is_pending = self.tutor is not None and self.tutor.is_pending
        lines = verdict_lines(self.verdict, width, is_pending=is_pending) if self.verdict else []
        if not self.verdict_is_stale:
            return lines
        note = typeset.plain(_("This is from before your last edit. ctrl+r tries again."), width)
        return note + [Strip([Segment(line.text, theme.MUTED)]) for line in lines]
