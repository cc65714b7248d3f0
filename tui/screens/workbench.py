"""An editor with a panel of results under it: what exercises and code examples share."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeVar

from rich.segment import Segment
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.draft import Draft
from coursekit.course.contents import Item
from coursekit.grading.attempt import Attempt
from coursekit.grading.verdict import Verdict
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.screens.base import Command, ItemScreen
from tui.widgets.draft_editor import DraftEditor
from tui.widgets.feedback import verdict_lines
from tui.widgets.key_bar import Key, KeyBar
from tui.widgets.page import Page
from tui.widgets.reader import Reader

T = TypeVar("T")
Notice = Callable[[int], list[Strip]]
# A quick verdict replaces the last one directly, with no flash of "Checking…" between.
_PATIENCE_SECONDS = 0.15
_PATIENCE_TO_EXPLAIN_SECONDS = 0.02


class Workbench(ItemScreen):
    AUTO_FOCUS = "DraftEditor"
    DEFAULT_CSS = """
    #results { height: auto; border-top: solid $panel; }
    #results:focus-within { border-top: solid $accent; }
    #results Page { height: auto; padding-left: 1; }
    #results #feedback { max-height: 46vh; }
    #results #feedback:focus { max-height: 72vh; }
    #storage { display: none; height: auto; padding: 0 1; background: $error 25%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f5,ctrl+g", "run"),
        Binding("f4,ctrl+o", "external_editor"),
        Binding("f6", "read_feedback", priority=True),
        Binding("ctrl+s", "save"),
        Binding("ctrl+c", "stop", priority=True),
        Binding("ctrl+c", "explain_quitting"),
        # With priority, what is typed straight afterwards reaches the editor.
        Binding("escape", "stop_reading", priority=True),
        Binding("escape", "back"),
    ]

    def __init__(self, item: Item, draft: Draft) -> None:
        super().__init__(item)
        self.draft, self.editor = draft, DraftEditor(draft)
        self.verdict: Verdict | None = None
        self.notice: Notice = self.draw_introduction
        self._attempt: Attempt | None = None
        self._judged: Attempt | None = None
        self.verdict_is_stale = False
        self._feedback = Reader(self._draw_feedback, id="feedback", scrolls=True)
        self._storage = Page(self._draw_storage, id="storage")

    def compose_bench(self, *above_feedback: Page) -> ComposeResult:
        with Vertical(id="work"):
            yield self._storage
            yield self.editor
            yield Vertical(*above_feedback, self._feedback, id="results")

    def draw_introduction(self, width: int) -> list[Strip]:
        return []

    def show_early_marks(self, attempt: Attempt) -> None:
        """The code has ended, and its explanation is taking a while."""

    def editing_keys(self) -> list[Key]:
        return []

    def on_mount(self) -> None:
        self.call_after_refresh(self.app.sandbox.warm_up)
        self.on_draft_editor_storage_changed()

    def on_unmount(self) -> None:
        self._cancel()

    def on_text_area_changed(self) -> None:
        is_stale = self._judged is not None and self._judged.source != self.draft.source
        if is_stale != self.verdict_is_stale:
            self.verdict_is_stale = is_stale
            self.redraw()
            self.call_after_refresh(self._fit_to_feedback, 0)

    def on_descendant_focus(self) -> None:
        self._redraw_keys()

    def on_draft_editor_storage_changed(self) -> None:
        self._storage.display = self.editor.failure is not None
        self._storage.redraw()

    def keys(self) -> list[Key]:
        help_key = Key("f8", _("help"), "f8")
        if isinstance(self.focused, Reader):
            back = Key("esc", _("back to the code"), "escape")
            return [Key("↑↓", _("scroll"), "pagedown"), back, help_key]
        keys = self.editing_keys()
        if self._feedback.has_more_below:
            keys.insert(2, Key("f6", _("more"), "f6"))
        if self._attempt:
            keys.insert(0, Key("^c", _("stop"), "ctrl+c"))
        if self.app.is_own_machine:
            keys.append(Key("f4", _("editor"), "f4"))
        return [*keys, self.back_key(), help_key]

    def help_rows(self) -> list[tuple[str, str]]:
        return [
            ("f5  ctrl+g", _("Run the file, __main__ included. ctrl+c stops it.")),
            *[("f4  ctrl+o", _("Edit in your own $EDITOR."))] * self.app.is_own_machine,
            ("f6", _("Enlarge and scroll the feedback.")),
            ("tab shift+tab", _("Indent or dedent.")),
            ("ctrl+z ctrl+y", _("Undo or redo. To start again, see ctrl+p.")),
            ("ctrl+x c v  f7", _("Cut, copy, paste; select all.")),
            *[(_("file"), str(self.draft.path))] * self.app.is_own_machine,
        ]

    def commands(self) -> list[Command]:
        detail = _("Your present text is kept in a file, and ctrl+z brings it back.")
        return [*super().commands(), Command(_("Reset to the starter"), detail, self.editor.reset)]

    def language_changed(self) -> None:
        self.editor.follow_language()
        if self.verdict and self._judged:
            self.verdict = self._judged.verdict()
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "stop_reading":
            return isinstance(self.focused, Reader)
        if action == "external_editor":
            return self.app.is_own_machine
        return action != "stop" or self._attempt is not None

    def action_stop_reading(self) -> None:
        self.focus_editor()

    def action_back(self) -> None:
        self.editor.sync()
        super().action_back()

    def action_read_feedback(self) -> None:
        was_reading = self.focused is self._feedback
        self.focus_editor()
        if not was_reading:
            self.set_focus(self._feedback)

    def action_external_editor(self) -> None:
        self.editor.edit_externally()

    def action_save(self) -> None:
        self.editor.sync()
        if not self.editor.failure:
            self.notify(_("Saved. Your work is also saved as you type."), timeout=2)

    def action_run(self) -> None:
        self.editor.sync()
        self.begin(Attempt.run(self.app.sandbox, self.draft.source, self.draft.path), _("Running…"))

    def action_stop(self) -> None:
        self._cancel()
        self.say(_("Stopped."))

    def action_explain_quitting(self) -> None:
        self.notify(_("To quit, press ctrl+q. Your draft is saved as you type."), timeout=3)

    def focus_editor(self) -> None:
        self.set_focus(self.editor)

    def begin(
        self, attempt: Attempt, waiting: str, then: Callable[[Verdict], None] | None = None
    ) -> None:
        self._cancel()
        self._attempt = attempt
        self.focus_editor()
        self._await_verdict(attempt, waiting, then)

    def say(self, text: str) -> None:
        self.show(lambda width: typeset.plain(text, width, theme.MUTED))

    def show(self, notice: Notice, verdict: Verdict | None = None, *, end: bool = False) -> None:
        self.notice, self.verdict = notice, verdict
        self.redraw()
        self.call_after_refresh(self._fit_to_feedback, len(self._feedback.lines) if end else 0)

    def _cancel(self) -> None:
        if self._attempt:
            self._attempt.cancel()
            self._attempt = None

    @work
    async def _await_verdict(
        self, attempt: Attempt, waiting: str, then: Callable[[Verdict], None] | None
    ) -> None:
        await self._step(attempt, attempt.finish, _PATIENCE_SECONDS, partial(self.say, waiting))
        show_early_marks = partial(self.show_early_marks, attempt)
        verdict = await self._step(
            attempt, attempt.verdict, _PATIENCE_TO_EXPLAIN_SECONDS, show_early_marks
        )
        if attempt is not self._attempt:
            return
        self._attempt = None
        if then:
            then(verdict)
        self._judged, self.verdict_is_stale = attempt, attempt.source != self.draft.source
        self.show(self._draw_verdict, verdict)
        if verdict.line and not self.verdict_is_stale:
            self.editor.go_to_line(verdict.line)

    async def _step(
        self, attempt: Attempt, work: Callable[[], T], patience: float, if_slow: Callable[[], None]
    ) -> T:
        pending = asyncio.create_task(asyncio.to_thread(work))
        await asyncio.wait([pending], timeout=patience)
        if not pending.done() and attempt is self._attempt:
            if_slow()
        return await pending

    def _fit_to_feedback(self, line: int) -> None:
        self._feedback.reveal(line, line)
        self.editor.scroll_cursor_visible()
        self._redraw_keys()

    def _redraw_keys(self) -> None:
        for bar in self.query(KeyBar):  # There is none once the learner has left.
            bar.redraw()

    def _draw_feedback(self, size: Size) -> list[Strip]:
        return self.notice(size.width)

    def _draw_verdict(self, width: int) -> list[Strip]:
        lines = verdict_lines(self.verdict, width) if self.verdict else []
        if not self.verdict_is_stale:
            return lines
        note = typeset.plain(_("This is from before your last edit. ctrl+r tries again."), width)
        return note + [Strip([Segment(line.text, theme.MUTED)]) for line in lines]

    def _draw_storage(self, size: Size) -> list[Strip]:
        warning = _(
            "Cannot save {path}: {cause}. Your text is still here, and saving will be retried."
        )
        return typeset.plain(
            warning.format(path=self.draft.path, cause=self.editor.failure), size.width
        )
