"""The Textual app: which screen is showing, and the keys that work on all of them."""

import asyncio
import contextlib
import gc
import importlib
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from classroom.home import log_error
from classroom.learner import Learner
from exercises.grading.verdict import Verdict
from exercises.i18n import LANGUAGES, _, language, set_language
from exercises.sandbox.client import Sandbox
from exercises.sandbox.job import MAX_SOURCE_BYTES
from exercises.text import printable
from lessons.course import CAPSTONE, Item, Kind, course, item_after
from tui import theme
from tui.look import Look
from tui.painter import PaintingApp
from tui.screens.base import SMALLEST_WINDOW, Command, CourseScreen
from tui.wording import record_warning

LARGEST_WINDOW = Size(500, 200)
_PRELOAD_SECONDS = 0.3
_SLOW_IMPORTS = (
    "tui.markup",
    "numpy",
    "tui.labs.screen",
    "tui.screens.lesson",
    "tui.screens.exercise",
    "exercises.grading.judge",
)
_OWN_SCREENS = 2
"""Textual's blank screen, and the item or the map. Any more are open on top."""

Start = Item | Callable[[], CourseScreen] | None
"""An item, a screen made for the occasion, or the home screen."""


class ClasificaApp(PaintingApp, inherit_bindings=False):
    TITLE = "Clasifica"
    # At the top, a notice leaves the feedback in view. At full width, a path stays in one piece.
    CSS = """
    ToastRack { dock: top; align: right top; margin: 1 0 0 0; padding: 0; overflow-y: hidden; }
    Toast { width: 100%; max-width: 100%; margin: 0; padding: 0 1; }
    """
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-thin"), (SMALLEST_WINDOW.width, "-narrow"), (136, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-flat"), (SMALLEST_WINDOW.height, "-short"), (30, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        # With priority, quitting would overtake keys that are still on their way to the editor.
        Binding("ctrl+q,ctrl+c", "quit"),
        Binding("ctrl+l", "switch_language", priority=True),
    ]

    # A workshop's seat and board change these, and `solutions_are_held` to `home_screen` below.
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
        self.set_timer(_PRELOAD_SECONDS, partial(self._preload, *_SLOW_IMPORTS))
        if self._ask_language:
            from tui.screens.welcome import WelcomeScreen

            self.push_screen(WelcomeScreen())
        else:
            start = self._start
            self.push_screen(start() if callable(start) else self._screen_for(start))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):  # A larger window is left partly blank.
            event.size = event.virtual_size = event.container_size = Size(
                *map(min, event.size, LARGEST_WINDOW)
            )
        is_hidden = (
            self.size.width < SMALLEST_WINDOW.width or self.size.height < SMALLEST_WINDOW.height
        )
        if is_hidden and isinstance(event, events.Key | events.Paste):
            # Behind the notice, a key could change work that the learner cannot see.
            if isinstance(event, events.Key) and event.key in ("ctrl+q", "ctrl+c", "q"):
                await self.action_quit()
        else:
            await super().on_event(event)

    def open(self, item: Item | None) -> None:
        """Show an item, or the course map for None."""
        self.learner.save_drafts()
        self.learner.record.refresh()
        while len(self.screen_stack) > _OWN_SCREENS:
            self.pop_screen()
        self.switch_screen(self._screen_for(item))

    def look_at(self, lesson: Item, step: int) -> None:
        """Show a lesson's step over the present screen."""
        from tui.screens.lesson import LessonScreen

        self.push_screen(LessonScreen(lesson, look_at=step))

    def close(self, screen: CourseScreen) -> None:
        if screen is self.screen:  # A second Escape may already be on its way.
            self.pop_screen()

    def get_line_filters(self) -> list[LineFilter]:
        return [self.look] if self.look.enabled else []

    def open_after(self, item: Item) -> None:
        self.open(item_after(item))

    def call_soon(self, callback: Callable[[], object]) -> None:
        """From any thread, without waiting."""
        with contextlib.suppress(RuntimeError):  # The loop has already closed.
            if self._event_loop:
                self._event_loop.call_soon_threadsafe(self.call_later, callback)

    def refuse_input(self) -> None:
        refusal = _("That was too much at once. A paste can have at most {size} KB.")
        self.clear_notifications()
        self.notify(refusal.format(size=MAX_SOURCE_BYTES // 1024), severity="warning")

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
        codes = list(LANGUAGES)
        set_language(codes[codes.index(language()) - 1])
        self.learner.choose_language(language())
        for screen in self.screen_stack:
            if isinstance(screen, CourseScreen):
                screen.language_changed()

    def redraw_screens(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, CourseScreen):
                screen.redraw()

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

    def _preload(self, module: str, *rest: str) -> None:
        """While the first screen is being read, one at a time, so that keys get in between."""
        importlib.import_module(module)
        if rest:
            self.set_timer(_PRELOAD_SECONDS, partial(self._preload, *rest))
        elif not self.is_headless:
            # A closed screen is a knot of cycles, which only a full collection frees. Those are
            # made frequent, and quick: what has been loaded stays for good, so it is left out.
            gc.collect()
            gc.freeze()
            gc.set_threshold(20_000, 1, 1)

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
            from tui.capstone.screen import CapstoneScreen

            return CapstoneScreen(item)
        if item.kind is Kind.LAB:
            from tui.labs.screen import LabScreen

            return LabScreen(item)
        from tui.screens.exercise import ExerciseScreen

        return ExerciseScreen(item)

    def _warn_of_record(self, cause: str) -> None:
        if cause not in self._warnings:
            self._warnings.add(cause)
            self.notify(
                record_warning(self.learner.record), severity="error", timeout=15, markup=False
            )
