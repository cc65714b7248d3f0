"""An exercise: the editor, the task one key away, and what the grader says."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.strip import Strip

from exercises.grading.attempt import Attempt
from exercises.grading.verdict import Status, Verdict
from exercises.i18n import _
from lessons.course import Item, find_step
from lessons.markup import Picture, Question, read_blocks
from tui import theme, typeset
from tui.screens.base import ItemScreen
from tui.screens.lesson import LessonScreen
from tui.widgets.draft_editor import DraftEditor
from tui.widgets.feedback import verdict_lines
from tui.widgets.key_bar import Key, KeyBar
from tui.widgets.page import Page
from tui.widgets.reader import Reader

# A quick verdict replaces the last one directly, with no flash of "Checking…" between.
_PATIENCE_SECONDS = 0.15


class ExerciseScreen(ItemScreen):
    AUTO_FOCUS = "DraftEditor"
    DEFAULT_CSS = """
    #task { display: none; width: 1fr; padding: 0 0 0 1; }
    ExerciseScreen.-wide #task { display: block; width: 45%; max-width: 80; margin-right: 1; }
    ExerciseScreen.-narrow.reading-task #task { display: block; }
    ExerciseScreen.-narrow.reading-task #work { display: none; }
    #feedback { height: auto; max-height: 55%; padding: 0 0 0 1; border-top: solid $panel; }
    #feedback:focus { max-height: 90%; border-top: solid $accent; }
    #storage { display: none; height: auto; padding: 0 1; background: $error 25%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r", "check"),
        Binding("f5,ctrl+g", "run"),
        Binding("f1,ctrl+t", "task"),
        Binding("f2", "hint"),
        Binding("f4,ctrl+o", "external_editor"),
        Binding("f6", "read_feedback", priority=True),
        Binding("f9", "revisit"),
        Binding("ctrl+s", "save"),
        Binding("ctrl+n", "next_item"),
        Binding("ctrl+c", "stop"),
    ]

    def __init__(self, item: Item) -> None:
        super().__init__(item)
        self.editor = DraftEditor(self.learner.draft(item.id))
        self.exercise = self.editor.draft.exercise
        self.verdict: Verdict | None = None
        self._attempt: Attempt | None = None
        self._notice: Callable[[int], list[Strip]] = self._draw_introduction
        self._task_page = Reader(self._draw_task, id="task", scrolls=True)
        self._feedback = Reader(self._draw_feedback, id="feedback", scrolls=True)
        self._storage = Page(self._draw_storage, id="storage")

    def compose_body(self) -> ComposeResult:
        with Horizontal():
            yield self._task_page
            with Vertical(id="work"):
                yield self._storage
                yield self.editor
                yield self._feedback

    def on_mount(self) -> None:
        self.learner.record.visit(self.item.id)
        self.app.sandbox.warm_up()
        self.on_draft_editor_storage_changed()

    def on_unmount(self) -> None:
        self._cancel()

    def on_descendant_focus(self) -> None:
        self.query_one(KeyBar).redraw()

    def on_draft_editor_storage_changed(self) -> None:
        self._storage.display = self.editor.failure is not None
        self._storage.redraw()

    def keys(self) -> list[Key]:
        help_key = Key("f8", _("help"), "f8")
        if self.focused in (self._task_page, self._feedback):
            back = Key("esc", _("back to the code"), "escape")
            return [Key("↑↓", _("scroll"), "pagedown"), back, help_key]
        keys = [Key("^r", _("check"), "ctrl+r"), Key("f5", _("run"), "f5")]
        if self._attempt:
            keys.insert(0, Key("^c", _("stop"), "ctrl+c"))
        if self._has_passed:
            keys.insert(0, Key("^n", _("continue"), "ctrl+n"))
        if self._feedback.has_more_below:
            keys.append(Key("f6", _("more"), "f6"))
        keys.append(Key("f1", _("task"), "f1"))
        if self.verdict and self.verdict.mistakes:
            keys.append(Key("f9", _("lesson"), "f9"))
        keys += [Key("f2", _("hint"), "f2"), Key("f4", _("editor"), "f4")]
        return [*keys, Key("esc", _("map"), "escape"), help_key]

    def help_rows(self) -> list[tuple[str, str]]:
        return [
            ("ctrl+r", _("Check your answer.")),
            ("f5  ctrl+g", _("Run the file, __main__ included. ctrl+c stops it.")),
            ("f1  ctrl+t", _("Read the task.")),
            ("f2", _("Get a hint, one at a time.")),
            ("f4  ctrl+o", _("Edit in your own $EDITOR.")),
            ("f6", _("Enlarge and scroll the feedback.")),
            ("f9", _("Look at the lesson step behind a named mistake.")),
            ("tab shift+tab", _("Indent or dedent.")),
            ("ctrl+z ctrl+y", _("Undo or redo.")),
            ("ctrl+x c v  f7", _("Cut, copy, paste; select all.")),
            ("ctrl+n", _("Go on to what follows this exercise.")),
            ("esc", _("Back to the course map.")),
            (_("file"), str(self.editor.draft.path)),
        ]

    def language_changed(self) -> None:
        self.editor.follow_language()
        self._show(self._draw_introduction)

    def action_back(self) -> None:
        if self.focused is self.editor:
            self.editor.sync()
            super().action_back()
        else:
            self._focus_editor()

    def action_task(self) -> None:
        if self.focused is self._task_page:
            self._focus_editor()
        else:
            self.add_class("reading-task")
            self.set_focus(self._task_page)

    def action_read_feedback(self) -> None:
        was_reading = self.focused is self._feedback
        self._focus_editor()
        if not was_reading:
            self.set_focus(self._feedback)

    def action_hint(self) -> None:
        record, total = self.learner.record, len(self.exercise.text.hints)
        seen = record.hints_seen(self.item.id)
        if seen == 0 or self._notice == self._draw_hints:
            record.set_hints_seen(self.item.id, min(seen + 1, total))
        self._focus_editor()
        self._show(self._draw_hints)
        self.call_after_refresh(self._feedback.scroll_end, animate=False)

    def action_revisit(self) -> None:
        if self.verdict and self.verdict.mistakes:
            self.app.push_screen(LessonScreen(*find_step(self.verdict.mistakes[0].lesson_step)))

    def action_external_editor(self) -> None:
        self.editor.edit_externally()

    def action_save(self) -> None:
        self.editor.sync()
        if not self.editor.failure:
            self.notify(_("Saved. Your work is also saved as you type."), timeout=2)

    def action_check(self) -> None:
        self.editor.sync()
        draft = self.editor.draft
        attempt = Attempt.check(self.app.sandbox, self.exercise, draft.source, draft.path)
        self._begin(attempt, _("Checking…"))

    def action_run(self) -> None:
        self.editor.sync()
        draft = self.editor.draft
        self._begin(Attempt.run(self.app.sandbox, draft.source, draft.path), _("Running…"))

    def action_stop(self) -> None:
        if self._attempt:
            self._cancel()
            self._say(_("Stopped."))
        else:
            self.notify(_("To quit, press ctrl+q. Your draft is saved as you type."), timeout=3)

    @property
    def _has_passed(self) -> bool:
        return bool(self.verdict and self.verdict.marks and self.verdict.status is Status.PASSED)

    def _focus_editor(self) -> None:
        self.remove_class("reading-task")
        self.set_focus(self.editor)

    def _cancel(self) -> None:
        if self._attempt:
            self._attempt.cancel()
            self._attempt = None

    def _begin(self, attempt: Attempt, waiting: str) -> None:
        self._cancel()
        self._attempt = attempt
        self._focus_editor()
        self._await_verdict(attempt, waiting)

    @work
    async def _await_verdict(self, attempt: Attempt, waiting: str) -> None:
        source = self.editor.draft.source
        pending = asyncio.create_task(asyncio.to_thread(attempt.verdict))
        await asyncio.wait([pending], timeout=_PATIENCE_SECONDS)
        if not pending.done() and attempt is self._attempt:
            self._say(waiting)
        verdict = await pending
        if attempt is not self._attempt:
            return
        self._attempt = None
        if verdict.marks:
            self.learner.record_verdict(self.item.id, verdict)
        self._show(lambda width: verdict_lines(verdict, width), verdict)
        if verdict.line and source == self.editor.draft.source:
            self.call_after_refresh(self.editor.go_to_line, verdict.line)

    def _say(self, text: str) -> None:
        self._show(lambda width: typeset.plain(text, width, theme.MUTED))

    def _show(self, draw: Callable[[int], list[Strip]], verdict: Verdict | None = None) -> None:
        self._notice, self.verdict = draw, verdict
        self.redraw()
        self._feedback.reveal(0, 0)
        self.call_after_refresh(self._fit_to_feedback)

    def _fit_to_feedback(self) -> None:
        self.editor.scroll_cursor_visible()
        self.query_one(KeyBar).redraw()

    def _draw_feedback(self, size: Size) -> list[Strip]:
        return self._notice(size.width)

    def _draw_introduction(self, width: int) -> list[Strip]:
        text = _("{summary} Press **f1** for the task, and **ctrl+r** to check your answer.")
        return typeset.markdown(text.format(summary=self.item.summary), width)

    def _draw_hints(self, width: int) -> list[Strip]:
        hints, lines = self.exercise.text.hints, []
        for number, hint in enumerate(hints[: self.learner.record.hints_seen(self.item.id)], 1):
            lead = _("Hint {number}/{total}").format(number=number, total=len(hints)) + " "
            lines += typeset.hang(typeset.markdown(hint, width - len(lead)), lead, theme.ACCENT)
        return lines

    def _draw_task(self, size: Size) -> list[Strip]:
        title = typeset.plain(self.item.title, size.width, theme.ACCENT + theme.BOLD)
        blocks = (
            typeset.block(block, size.width)
            for block in read_blocks(self.exercise.text.task)
            if not isinstance(block, Picture | Question)
        )
        return typeset.stack([title, *blocks])

    def _draw_storage(self, size: Size) -> list[Strip]:
        warning = _(
            "Cannot save {path}: {cause}. Your text is still here, and saving will be retried."
        )
        text = warning.format(path=self.editor.draft.path, cause=self.editor.failure)
        return typeset.plain(text, size.width)
