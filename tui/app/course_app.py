"""The Textual app: which screen is showing, and the keys that work on all of them."""

import asyncio
import contextlib
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from classroom.learner.home import log_error
from classroom.learner.learner import Learner
from coursekit.course.contents import CAPSTONE, Item, Kind, course, item_after
from coursekit.grading.verdict import Verdict
from coursekit.i18n import _, language, other_language, set_language
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.job import MAX_SOURCE_BYTES
from coursekit.text import printable
from tui.render import theme
from tui.render.look import Look
from tui.render.wording import record_warning
from tui.screens.base import Command, CourseScreen
from tui.terminal.preload import preload
from tui.terminal.window import WindowedApp

Start = Item | Callable[[], CourseScreen] | None
"""An item, a screen made for the occasion, or the home screen."""


class ClasificaApp(WindowedApp, inherit_bindings=False):
    TITLE = "Clasifica"
    # At the top, a notice leaves the feedback in view. At full width, a path stays in one piece.
    CSS = """
    ToastRack { dock: top; align: right top; margin: 1 0 0 0; padding: 0; overflow-y: hidden; }
    Toast { width: 100%; max-width: 100%; margin: 0; padding: 0 1; }
    """
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        # With priority, quitting would overtake keys that are still on their way to the editor.
        Binding("ctrl+q,ctrl+c", "quit"),
        Binding("ctrl+l", "switch_language", priority=True),
    ]

    # A workshop's seat and board change these, and the methods at the end of the class.
    is_own_machine = True
    data_folder: Path | None = None
    """If set, the only folder from which a data file can be picked."""

    def __init__(
        self, learner: Learner, sandbox: Sandbox, start: Start, *, ask_language: bool = False
    ) -> None:
        super().__init__()
        self.learner, self.sandbox = learner, sandbox
        self._start, self._ask_language = start, ask_language
        self._warnings: set[str] = set()
        self._quit_refused = False
        self._event_loop: asyncio.AbstractEventLoop | None = None
        self.animation_level = "none"  # One animated scroll writes hundreds of kilobytes.
        self.look = self._make_look()
        self.register_theme(theme.THEME)
        self.theme = theme.THEME.name

    def on_mount(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        self.learner.record.on_trouble = self._warn_of_record
        if self.learner.record.trouble:
            self._warn_of_record(self.learner.record.trouble)
        preload(self)
        if self._ask_language:
            from tui.screens.welcome import WelcomeScreen

            self.push_screen(WelcomeScreen())
        else:
            start = self._start
            self.push_screen(start() if callable(start) else self._screen_for(start))

    @property
    def screens_on_top(self) -> list[Screen[Any]]:
        """Those above Textual's blank screen and the item or the map."""
        return self.screen_stack[2:]

    def open(self, item: Item | None) -> None:
        """Show an item, or the course map for None."""
        self.learner.save_drafts()
        self.learner.record.refresh()
        while self.screens_on_top:
            self.pop_screen()
        self.switch_screen(self._screen_for(item))

    def look_at(self, lesson: Item, step: int) -> None:
        """Show a lesson's step over the present screen."""
        from tui.screens.lesson import LessonScreen

        self.push_screen(LessonScreen(lesson, look_at=step))

    def close(self, screen: CourseScreen) -> None:
        if screen is self.screen:  # A second Escape may already be on its way.
            self.pop_screen()

    def open_after(self, item: Item) -> None:
        self.open(item_after(item))

    def redraw_screens(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, CourseScreen):
                screen.redraw()

    def get_line_filters(self) -> list[LineFilter]:
        return [self.look] if self.look.enabled else []

    def call_soon(self, callback: Callable[[], object]) -> None:
        """From any thread, without waiting."""
        with contextlib.suppress(RuntimeError):  # The loop has already closed.
            if self._event_loop:
                self._event_loop.call_soon_threadsafe(self.call_later, callback)

    def refuse_input(self) -> None:
        refusal = _("That was too much at once. A paste can have at most {size} KB.")
        self.clear_notifications()
        self.notify(refusal.format(size=MAX_SOURCE_BYTES // 1024), severity="warning")

    async def action_quit(self) -> None:
        if self.learner.save_drafts() and not self._quit_refused:
            self._quit_refused = True
            warning = _(
                "A draft could not be saved. Quit again to have it printed in the terminal."
            )
            self.notify(warning, severity="error", timeout=15)
        else:
            self.exit()

    def action_switch_language(self) -> None:
        set_language(other_language())
        self.learner.choose_language(language())
        for screen in self.screen_stack:
            if isinstance(screen, CourseScreen):
                screen.language_changed()

    def action_switch_theme(self) -> None:
        self.learner.record.set_setting("theme", "dark" if self.look.light else "light")
        self.look = self._make_look()
        for screen in self.screen_stack:
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()

    def _fatal_error(self) -> None:
        """In place of Textual's pages of traceback: a plain message, and a log to send us."""
        report = traceback.format_exc()
        with contextlib.suppress(OSError):
            notice = _("Clasifica met an error of its own and has closed. Details: {path}")
            report = notice.format(path=log_error(self.learner.home))
        self.panic(Text(printable(report)))

    def _make_look(self) -> Look:
        colours = None if self.no_color else self.console.color_system
        return Look(light=self.learner.record.setting("theme") == "light", colour_system=colours)

    def _screen_for(self, item: Item | None) -> CourseScreen:
        # Each screen is imported when first shown: labs need plotext, and exercises tree-sitter.
        if item is None:
            return self.home_screen()
        if item.kind is Kind.LESSON:
            from tui.screens.lesson import LessonScreen

            return LessonScreen(item)
        if item.id == CAPSTONE:
            from tui.screens.own_data.screen import CapstoneScreen

            return CapstoneScreen(item)
        if item.kind is Kind.LAB:
            from tui.screens.labs.screen import LabScreen

            return LabScreen(item)
        from tui.screens.exercise import ExerciseScreen

        return ExerciseScreen(item)

    def _warn_of_record(self, cause: str) -> None:
        if cause not in self._warnings:
            self._warnings.add(cause)
            self.notify(
                record_warning(self.learner.record), severity="error", timeout=15, markup=False
            )

    # What a workshop's seat and board override.

    @property
    def solutions_are_held(self) -> bool:
        return False

    def corner(self) -> Text:
        """The right-hand end of the title bar."""
        count = _("{done}/{total} done").format(done=len(self.learner.done()), total=len(course()))
        return Text(count, theme.MUTED)

    def draw_banner(self, size: Size) -> list[Strip]:
        """Lines under the title bar."""
        return []

    def frame_pressed(self) -> None:
        """The title bar or the banner was clicked."""

    def own_commands(self) -> list[Command]:
        return []

    def own_help_rows(self) -> list[tuple[str, str]]:
        return []

    def record_verdict(self, exercise_id: str, verdict: Verdict) -> None:
        self.learner.record_verdict(exercise_id, verdict)

    def home_screen(self) -> CourseScreen:
        from tui.screens.course_map import MapScreen

        return MapScreen(self.learner.next_item())
