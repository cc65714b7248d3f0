"""What every screen shares: the title bar, the key bar and help."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip

from classroom.learner import Learner
from exercises.i18n import _
from lessons.course import Item, Kind, course
from tui import theme, typeset
from tui.screens.help import HelpScreen
from tui.widgets.key_bar import Key, KeyBar
from tui.widgets.page import Page
from tui.wording import kind_name

if TYPE_CHECKING:
    from tui.app import ClasificaApp


class CourseScreen(Screen[None], inherit_bindings=False):
    app: "ClasificaApp"

    ALLOW_SELECT = False
    DEFAULT_CSS = "#title { dock: top; height: 1; padding: 0 1; background: $panel; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,f8", "help")]

    @property
    def learner(self) -> Learner:
        return self.app.learner

    def compose(self) -> ComposeResult:
        yield Page(self._draw_title, id="title")
        yield from self.compose_body()
        yield KeyBar(self.keys)

    def compose_body(self) -> ComposeResult:
        yield from ()

    def crumbs(self) -> list[str]:
        return []

    def keys(self) -> Sequence[Key]:
        return []

    def help_rows(self) -> list[tuple[str, str]]:
        """Pairs of keys and what they do."""
        return []

    def redraw(self) -> None:
        for page in self.query(Page):
            page.redraw()

    def language_changed(self) -> None:
        self.redraw()

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.help_rows))

    def _draw_title(self, size: Size) -> list[Strip]:
        left = Text.assemble(("Clasifica", theme.ACCENT + theme.BOLD))
        for crumb in self.crumbs():
            left.append(" › ", theme.MUTED).append(crumb)
        count = _("{done}/{total} done").format(done=len(self.learner.done()), total=len(course()))
        return [typeset.spread(left, Text(count, theme.MUTED), size.width)]


class ItemScreen(CourseScreen):
    """A lesson, a lab or an exercise."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back")]

    def __init__(self, item: Item) -> None:
        super().__init__()
        self.item = item

    def crumbs(self) -> list[str]:
        lesson, item = self.item.lesson, self.item
        crumbs = [f"{lesson.number} {lesson.title}"]
        if item.kind is Kind.EXERCISE:
            return [*crumbs, f"{kind_name(item.kind)}: {item.title}"]
        return crumbs if item.kind is Kind.LESSON else [*crumbs, kind_name(item.kind)]

    def action_back(self) -> None:
        self.app.open(None)

    def action_next_item(self) -> None:
        self.app.open_after(self.item)
