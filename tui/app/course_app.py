"""The Textual app: which screen is showing, and the keys that work on all of them."""

import asyncio
import contextlib
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.filter import LineFilter
from textual.widget import Widget

from classroom.courses.loading import opening_problem
from classroom.learner.home import log_error
from classroom.learner.learner import Learner
from coursekit.course.contents import OWN_DATA, Item, Kind
from coursekit.course.manifest import uses_own_course
from coursekit.i18n import LANGUAGES, _, language, other_language, set_language
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.job import MAX_SOURCE_BYTES
from coursekit.text import printable
from tui.render import theme
from tui.render.display_filter import DisplayFilter
from tui.render.wording import failure_notice, record_warning
from tui.screens.base import CourseScreen, is_part_of
from tui.screens.host import ScreenHost, SharedKeys
from tui.terminal.keys import SEARCH_KEYS, Key
from tui.terminal.preload import preload
from tui.terminal.styles import use_theme

if TYPE_CHECKING:  # A lab or an exercise starts without the scheduler of reviews.
    from classroom.practice.memory import Mode
    from coursekit.course.concepts import Concept

# Each screen is imported when first shown. These are fetched while the first is being read.
_SLOW_IMPORTS = (
    "rich.markdown",
    "tui.render.highlighting",
    "numpy",
    "tui.screens.labs.screen",
    "tui.screens.lesson",
    "tui.screens.exercise",
    "coursekit.grading.judge",
    "coursekit.tutor.tutor",
)

Start = Item | Callable[[], CourseScreen] | None
"""An item, a screen made for the occasion, or the home screen."""


class ClasificaApp(ScreenHost, inherit_bindings=False):
    TITLE = "Clasifica"
    # At the top, a notice leaves the feedback in view. At full width, a path stays in one piece.
    CSS = """
    ToastRack { dock: top; align: right top; margin: 1 0 0 0; padding: 0; overflow-y: hidden; }
    Toast { width: 100%; max-width: 100%; margin: 0; padding: 0 1; }
    """
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        learner: Learner,
        sandbox: Sandbox,
        start: Start,
        *,
        ask_language: bool = False,
        notice: str = "",
    ) -> None:
        super().__init__()
        self.learner, self.sandbox = learner, sandbox
        self._start, self._ask_language = start, ask_language
        self._notice = notice
        self._warnings: set[str] = set()
        self._quit_refused = False
        self._event_loop: asyncio.AbstractEventLoop | None = None
        self.animation_level = "none"  # One animated scroll writes hundreds of kilobytes.
        self.display_filter = self._make_filter()
        use_theme(self, theme.THEME)

    def on_mount(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        self.learner.record.on_trouble = self._warn_of_record
        if self.learner.record.trouble:
            self._warn_of_record(self.learner.record.trouble)
        if self._notice:
            self.warn(self._notice)
        if self._ask_language:
            from tui.screens.welcome import WelcomeScreen

            self.push_screen(WelcomeScreen())
        else:
            self._show_start()
        self.screen.call_after_refresh(preload, self, _SLOW_IMPORTS)

    def _show_start(self) -> None:
        start = self._start
        if isinstance(start, Item) and start.is_optional:  # It needs a screen to return to.
            self.push_screen(self.home_screen())
        self.push_screen(start() if callable(start) else self._screen_for(start))

    def open(self, item: Item | None) -> None:
        self.learner.save_drafts()
        self.learner.record.refresh()
        if item and item.is_optional:
            self._open_aside(item)
            return
        while self.screens_on_top:
            self.pop_screen()
        self.switch_screen(self._screen_for(item))

    def _open_aside(self, item: Item) -> None:
        """In place of whatever is open of the same primer, so that one Escape leaves it."""
        if problem := opening_problem(item):
            self.warn(problem.for_learners())
            return
        while any(is_part_of(screen, item.lesson) for screen in self.screens_on_top):
            self.pop_screen()
        self.push_screen(self._screen_for(item))

    def look_at(self, lesson: Item, step: int) -> None:
        from tui.screens.lesson import LessonScreen

        self.push_screen(LessonScreen(lesson, look_at=step))

    def open_practice(self, mode: "Mode") -> None:
        from classroom.practice.memory import Mode, is_offered
        from tui.screens.practice.menu import PracticeMenu

        if not is_offered(mode):
            self.warn(_("This course has no problems for that."))
        elif mode is Mode.PRACTICE:
            self.push_screen(PracticeMenu())
        else:
            self.begin_practice(mode)

    def begin_practice(self, mode: "Mode", concepts: Sequence["Concept"] = ()) -> None:
        from tui.screens.practice.start import first_screen

        self.push_screen(first_screen(self.learner, mode, concepts))

    def shared_keys(self) -> SharedKeys:
        searches = _("Search the course; glossary, formula sheet, light or dark.")
        quits = _("Quit. Your place and your drafts are saved as you go.")
        other, every = LANGUAGES[other_language()], " / ".join(LANGUAGES.values())
        return SharedKeys(
            search=Key(f"slash,{SEARCH_KEYS}", self.action_palette, _("search"), searches),
            language=Key("ctrl+l", self.action_switch_language, other, every),
            quit=Key("ctrl+q,shift+f12", self.action_quit, _("quit"), quits),
            help=Key("question_mark,f8", self.action_help, _("help")),
        )

    def keys_everywhere(self) -> list[Key]:
        mouse = Key.note(_("mouse"), _("Click and scroll. Hold shift to select text to copy."))
        return [*self.own_keys(), *self.shared_keys(), mouse]

    def key_table(self) -> list[Key]:
        here = self.screen.keys() if isinstance(self.screen, CourseScreen) else []
        # A screen with code to stop or to copy takes ctrl+c for that.
        return [*here, *self.keys_everywhere(), Key("ctrl+c", self.action_quit)]

    def action_help(self) -> None:
        from tui.screens.help import HelpScreen

        if isinstance(self.screen, HelpScreen):
            self.pop_screen()
        elif isinstance(self.screen, CourseScreen):
            self.push_screen(HelpScreen(self.screen, self.keys_everywhere))

    def action_palette(self) -> None:
        from tui.app.commands import palette_commands
        from tui.screens.palette import Palette

        if isinstance(self.screen, Palette):
            self.pop_screen()
        elif isinstance(self.screen, CourseScreen):
            self.push_screen(Palette(partial(palette_commands, self.screen)))

    def redraw_screens(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, CourseScreen):
                screen.redraw()

    def get_line_filters(self) -> list[LineFilter]:
        return [self.display_filter] if self.display_filter.enabled else []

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
        self.learner.record.set_setting("theme", "dark" if self.display_filter.light else "light")
        self.display_filter = self._make_filter()
        for screen in self.screen_stack:
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()

    def crash_report(self) -> str:
        """A plain message, and a log to send us."""
        report = traceback.format_exc()
        with contextlib.suppress(OSError):
            notice = _("Clasifica met an error of its own and has closed. Details: {path}")
            report = notice.format(path=log_error(self.learner.home))
        if uses_own_course() and (error := sys.exception()):
            report = failure_notice(error, self.learner.home)
            self.learner.visit_map()  # Or the next launch would open what failed.
        return printable(report)

    def _make_filter(self) -> DisplayFilter:
        colours = None if self.no_color else self.console.color_system
        return DisplayFilter(
            light=self.learner.record.setting("theme") == "light", colour_system=colours
        )

    def _screen_for(self, item: Item | None) -> CourseScreen:
        # Each screen is imported when first shown: labs need plotext, and exercises tree-sitter.
        if item is None:
            return self.home_screen()
        if problem := opening_problem(item):
            self.warn(problem.for_learners())
            return self.home_screen()
        if item.kind is Kind.LESSON:
            from tui.screens.lesson import LessonScreen

            return LessonScreen(item)
        if item.id == OWN_DATA:
            from tui.screens.own_data.screen import OwnDataScreen

            return OwnDataScreen(item)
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

    # What the apps of a workshop override.

    def own_keys(self) -> list[Key]:
        return []

    def home_screen(self) -> CourseScreen:
        from tui.screens.course_map import MapScreen

        return MapScreen(self.learner.next_item())
