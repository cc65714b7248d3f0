"""What a screen may ask of the app that shows it. `tui.app` gives the answers."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from rich.text import Text
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip

from classroom.learner.learner import Learner
from coursekit.course.contents import Item, item_after
from coursekit.i18n import _
from coursekit.sandbox.client import Sandbox
from tui.render import theme
from tui.render.display_filter import DisplayFilter
from tui.terminal.keys import Key
from tui.terminal.window import WindowedApp

if TYPE_CHECKING:
    from classroom.practice.memory import Mode
    from coursekit.course.concepts import Concept
    from coursekit.grading.verdict import Verdict


class Command(NamedTuple):
    """An entry of the command palette."""

    name: str
    detail: str
    run: Callable[[], object]
    note: str = ""

    @classmethod
    def for_key(cls, key: Key, name: str, detail: str) -> "Command":
        """It does what the key does, and shows the key."""
        assert key.action
        return cls(name, detail, key.action, key.short_name())


class SharedKeys(NamedTuple):
    """The keys that work on every screen. A screen lists one to have it in its key bar."""

    search: Key
    language: Key
    quit: Key
    help: Key


class ScreenHost(WindowedApp, inherit_bindings=False):
    learner: Learner
    sandbox: Sandbox
    display_filter: DisplayFilter

    def open(self, item: Item | None) -> None:
        """Show an item, or the home screen for None. An optional item opens over the screen."""
        raise NotImplementedError

    def look_at(self, lesson: Item, step: int) -> None:
        """Show a lesson's step over the present screen."""
        raise NotImplementedError

    def open_practice(self, mode: "Mode") -> None:
        """Practice opens its menu. The other two begin at once."""
        raise NotImplementedError

    def begin_practice(self, mode: "Mode", concepts: Sequence["Concept"] = ()) -> None:
        raise NotImplementedError

    def action_switch_theme(self) -> None:
        raise NotImplementedError

    def shared_keys(self) -> SharedKeys:
        raise NotImplementedError

    @property
    def screens_on_top(self) -> list[Screen[Any]]:
        """Those above Textual's blank screen and the item or the map."""
        return self.screen_stack[2:]

    def close(self, screen: Screen[Any]) -> None:
        if screen is self.screen:  # A second click may already be on its way.
            self.pop_screen()

    def warn(self, text: str) -> None:
        self.notify(text, severity="warning", timeout=15, markup=False)

    def open_after(self, item: Item) -> None:
        self.open(item_after(item))

    # What the apps of a workshop override.

    is_own_machine = True
    can_switch_course = True
    data_folder: Path | None = None
    """If set, the only folder from which a data file can be picked."""

    @property
    def solutions_are_held(self) -> bool:
        return False

    def corner(self) -> Text:
        """The right-hand end of the title bar."""
        done, total = self.learner.progress()
        return Text(_("{done}/{total} done").format(done=done, total=total), theme.MUTED)

    def draw_banner(self, size: Size) -> list[Strip]:
        """Lines under the title bar."""
        return []

    def own_commands(self) -> list[Command]:
        """The first entries of the palette."""
        return []

    def frame_pressed(self) -> None:
        """The title bar or the banner was clicked."""

    def record_verdict(self, exercise_id: str, verdict: "Verdict", source: bytes) -> None:
        self.learner.record_verdict(exercise_id, verdict, source)

    def record_diagnosis(self, exercise_id: str, verdict: "Verdict") -> None:
        """The tutor has added to the verdict that was last recorded."""
        if verdict.mistakes:
            self.learner.record.name_mistakes(exercise_id, [m.id for m in verdict.mistakes])
