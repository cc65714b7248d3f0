"""The course map: everything there is, what is done, and what comes next."""

from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from exercises.i18n import _, language
from lessons.course import Item, Kind, course
from tui import theme, typeset
from tui.screens.base import CourseScreen
from tui.widgets.key_bar import Key
from tui.widgets.page import Page
from tui.wording import kind_name

_SELECTED = Style(bgcolor=theme.PANEL, bold=True)
_BAR_CELLS = 16


class MapScreen(CourseScreen):
    DEFAULT_CSS = """
    MapScreen { align-horizontal: center; }
    MapScreen .column { max-width: 96; }
    #next { height: 3; padding: 1 2 0 2; }
    #items { height: 1fr; padding: 0 1 0 2; }
    #about { height: 3; padding: 0 2; border-top: solid $panel; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k,shift+tab", "move(-1)"),
        Binding("down,j,tab", "move(1)"),
        Binding("pageup", "move(-8)"),
        Binding("pagedown", "move(8)"),
        Binding("home", "move(-999)"),
        Binding("end", "move(999)"),
        Binding("enter,space,right", "open"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, selected: Item | None = None) -> None:
        super().__init__()
        self._items = list(course().values())
        self.selected = selected or self._items[0]
        self._rows: dict[int, Item] = {}
        self._list = Page(self._draw_items, id="items", scrolls=True)

    def compose_body(self) -> ComposeResult:
        for page in (
            Page(self._draw_next, id="next"),
            self._list,
            Page(self._draw_about, id="about"),
        ):
            yield page.add_class("column")

    def on_mount(self) -> None:
        self.learner.visit_map()
        self.call_after_refresh(self.action_move, 0)

    def crumbs(self) -> list[str]:
        return [_("Course map")]

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", _("choose"), "down"),
            Key("enter", _("open"), "enter"),
            Key("/", _("search"), "ctrl+p"),
            Key("^l", "English" if language() == "es" else "Español", "ctrl+l"),
            Key("q", _("quit"), "q"),
            Key("?", _("help"), "question_mark"),
        ]

    def help_rows(self) -> list[tuple[str, str]]:
        return [
            ("↑ ↓  enter", _("Open a lesson, a lab or an exercise. Nothing is locked.")),
            ("○ ◐ ●", _("Not started, started, done.")),
            (
                "",
                _(
                    "A lesson is done when you reach its end, a lab when you meet its challenges, "
                    "and an exercise when it passes."
                ),
            ),
        ]

    def action_move(self, by: int) -> None:
        position = min(max(self._items.index(self.selected) + by, 0), len(self._items) - 1)
        self.selected = self._items[position]
        self.redraw()
        for row, item in self._rows.items():
            if item is self.selected:
                self._list.reveal(max(row - 1, 0), row)

    def action_open(self) -> None:
        self.app.open(self.selected)

    def on_page_pressed(self, event: Page.Pressed) -> None:
        targets = {"items": self._rows.get(event.y), "next": self.learner.next_item()}
        if (item := targets.get(event.page.id or "")) and not event.dragged:
            self.app.open(item)

    def _draw_next(self, size: Size) -> list[Strip]:
        if item := self.learner.next_item():
            started = self.learner.record.started()
            lead = (
                _("Continue") if item.id in started else _("Next") if started else _("Start here")
            )
            left = Text.assemble((f"{lead}: ", theme.MUTED), (item.title, theme.BOLD))
        else:
            left = Text(_("You have finished everything here. Well done!"), theme.ACCENT)
        filled = round(_BAR_CELLS * len(self.learner.done()) / len(course()))
        bar = Text.assemble(
            ("━" * filled, theme.ACCENT), ("─" * (_BAR_CELLS - filled), theme.FAINT)
        )
        return [typeset.spread(left, bar, size.width)]

    def _draw_items(self, size: Size) -> list[Strip]:
        lines: list[Strip] = []
        self._rows = {}
        done, started = self.learner.done(), self.learner.record.started()
        upcoming = self.learner.next_item()
        for item in self._items:
            if item.kind is Kind.LESSON:
                heading = f"{item.lesson.number:>2} {item.title}"
                lines += [typeset.BLANK] * bool(lines) + typeset.plain(
                    heading, size.width, theme.BOLD
                )
            state = "●" if item.id in done else "◐" if item.id in started else "○"
            left = Text.assemble(
                (" › " if item is self.selected else "   ", theme.ACCENT),
                (state, theme.ACCENT if item.id in started else theme.MUTED),
                (f" {kind_name(item.kind):12}", theme.MUTED),
                self._describe(item),
            )
            right = Text(_("← next") + " " if item is upcoming else "", theme.ACCENT)
            line = typeset.spread(left, right, size.width)
            self._rows[len(lines)] = item
            lines.append(line.apply_style(_SELECTED) if item is self.selected else line)
        return lines

    def _describe(self, item: Item) -> str:
        if item.kind is not Kind.LESSON:
            return item.title
        record, steps = self.learner.record, item.lesson.steps
        questions = {step.id for step in steps if step.has_question}
        if record.step(item.id) is None:
            text = _("{steps} steps, {questions} questions")
        elif item.id in record.done():
            text = _("{steps} steps, {solved} of {questions} questions solved")
        else:
            text = _("Step {step} of {steps}, {solved} of {questions} questions solved")
        return text.format(
            step=item.lesson.position_of(record.step(item.id)) + 1,
            steps=len(steps),
            solved=len(questions & record.solved_questions(item.id)),
            questions=len(questions),
        )

    def _draw_about(self, size: Size) -> list[Strip]:
        return typeset.plain(self.selected.summary, size.width, theme.MUTED)
