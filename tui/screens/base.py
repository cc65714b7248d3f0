"""What every screen shares: the title bar, the key bar and help."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip

from classroom.learner.learner import Learner
from coursekit.course.contents import Item, Kind
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.render.wording import kind_name
from tui.terminal.window import SMALLEST_WINDOW
from tui.widgets.key_bar import Key, KeyBar
from tui.widgets.page import Page

if TYPE_CHECKING:
    from tui.app.course_app import ClasificaApp


class Command(NamedTuple):
    """An entry of the command palette."""

    name: str
    detail: str
    run: Callable[[], object]
    note: str = ""


class CourseScreen(Screen[None], inherit_bindings=False):
    app: "ClasificaApp"

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    CourseScreen { layers: default notice; }
    #title { dock: top; height: 1; padding: 0 1; background: $panel; }
    #banner { dock: top; margin-top: 1; height: auto; padding: 0 1; background: $panel; }
    #too-small { display: none; layer: notice; dock: top; height: 100%; background: $background; }
    CourseScreen.-thin #too-small, CourseScreen.-flat #too-small { display: block; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f8", "help"),
        Binding("ctrl+p,slash", "palette"),
    ]

    def __init__(self) -> None:
        super().__init__()
        # Textual sets these after the first paint, which would then be drawn twice.
        self.add_class(*self.app.size_classes())

    @property
    def learner(self) -> Learner:
        return self.app.learner

    def compose(self) -> ComposeResult:
        yield Page(self._draw_title, id="title")
        yield Page(self.app.draw_banner, id="banner")
        yield from self.compose_body()
        yield KeyBar(self.keys)
        yield Page(self._draw_too_small, id="too-small")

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

    def redraw_title(self) -> None:
        for title in self.query("#title").results(Page):
            title.redraw()

    @on(Page.Pressed, "#title, #banner")
    def _frame_pressed(self, event: Page.Pressed) -> None:
        if not event.dragged:
            self.app.frame_pressed()

    def language_changed(self) -> None:
        self.redraw()

    def commands(self) -> list[Command]:
        from tui.screens import reference
        from tui.screens.practice.start import practice_commands

        app, show = self.app, self.app.push_screen
        look = _("Dark theme") if app.look.light else _("Light theme")
        return [
            *app.own_commands(),
            Command(
                _("Glossary"), _("Every term of the course."), lambda: show(reference.glossary())
            ),
            Command(
                _("Formula sheet"),
                _("Every formula, lesson by lesson."),
                lambda: show(reference.formula_sheet()),
            ),
            Command(_("Course map"), _("Contents and progress."), lambda: app.open(None)),
            *practice_commands(app),
            Command(
                "English / Español", _("Change the language."), app.action_switch_language, "^l"
            ),
            Command(look, _("Change the colours."), app.action_switch_theme),
            Command(_("Quit"), _("Your work is saved."), app.action_quit, "^q"),
        ]

    # These two screens are themselves built on this class, so they are imported on use.
    def action_help(self) -> None:
        from tui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(self.help_rows))

    def action_palette(self) -> None:
        from tui.screens.palette import Palette

        self.app.push_screen(Palette(self.commands))

    def _draw_too_small(self, size: Size) -> list[Strip]:
        notice = _(
            "This window is too small. Make it at least {need.width} by {need.height}; it is "
            "{size.width} by {size.height}. Nothing is lost."
        )
        return typeset.plain(notice.format(need=SMALLEST_WINDOW, size=size), size.width)

    def _draw_title(self, size: Size) -> list[Strip]:
        left = Text.assemble(("Clasifica", theme.ACCENT + theme.BOLD))
        for crumb in self.crumbs():
            left.append(" › ", theme.MUTED).append(crumb)
        return [typeset.spread(left, self.app.corner(), size.width)]


class ItemScreen(CourseScreen):
    """A lesson, a lab or an exercise."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back")]

    def __init__(self, item: Item) -> None:
        super().__init__()
        self.item = item

    def crumbs(self) -> list[str]:
        item = self.item
        crumbs = [item.lesson.numbered_title]
        if item.kind is Kind.EXERCISE:
            return [*crumbs, f"{kind_name(item.kind)}: {item.title}"]
        return crumbs if item.kind is Kind.LESSON else [*crumbs, kind_name(item.kind)]

    @property
    def is_a_visit(self) -> bool:
        """Whether this is open on top of another screen, to which Escape returns."""
        return self in self.app.screens_on_top

    def back_key(self) -> Key:
        return Key("esc", _("back") if self.is_a_visit else _("map"), "escape")

    def action_back(self) -> None:
        if self.is_a_visit:
            self.app.close(self)
        else:
            self.app.open(None)

    def action_next_item(self) -> None:
        self.app.open_after(self.item)
