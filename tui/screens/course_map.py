"""The course map: everything there is, what is done, and what comes next."""

import time
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.strip import Strip

from classroom.practice.memory import Mastery, Memory, Mode
from coursekit.course.concepts import Concept, concepts_of
from coursekit.course.contents import Item, Kind, course
from coursekit.i18n import _, language
from tui.render import theme, typeset
from tui.screens.base import CourseScreen
from tui.screens.practice import wording
from tui.screens.practice.start import begin, open_mode
from tui.widgets.contents import Contents
from tui.widgets.key_bar import Key
from tui.widgets.page import Page

_BAR_CELLS = 16
_PAINT_SECONDS = 0.08
_RECALL_SECONDS, _TICK_SECONDS = 600, 0.4


class MapScreen(CourseScreen):
    DEFAULT_CSS = """
    MapScreen { align-horizontal: center; }
    MapScreen .column { max-width: 96; }
    MapScreen.-wide .column { max-width: 160; }
    #next { height: 1; padding: 0 2; }
    MapScreen.-tall #next { height: 3; padding: 1 2 0 2; }
    #items { height: 1fr; padding: 0 1 0 2; }
    #about { height: 3; padding: 0 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k,shift+tab", "move(-1)"),
        Binding("down,j,tab", "move(1)"),
        Binding("left,pageup", "jump(-1)"),
        Binding("right,pagedown", "jump(1)"),
        Binding("home", "move(-999)"),
        Binding("end", "move(999)"),
        Binding("enter,space", "open"),
        Binding("p", "practise('practice')"),
        Binding("r", "practise('review')"),
        Binding("t", "practise('placement')"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, selected: Item | None = None) -> None:
        super().__init__()
        self._items = list(course().values())
        self.selected = selected or self._items[0]
        self._upcoming = self.learner.next_item()
        self._targets: list[tuple[Region, Item]] = []
        self._concept_targets: list[tuple[range, Concept]] = []
        self._invitation_start = 0
        self._memory: Memory | None = None
        self._recalled_at = 0.0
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
        # A short tick, because the event loop keeps a closed screen until its timer is due.
        self.set_interval(_TICK_SECONDS, self._recall_if_stale)

    def on_screen_resume(self) -> None:
        if self._memory:
            self._recall()
        else:  # Once the map has reached the terminal, so that a long history cannot hold it up.
            self.set_timer(_PAINT_SECONDS, self._recall)

    def crumbs(self) -> list[str]:
        return [_("Course map")]

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", _("choose"), "down"),
            Key("enter", _("open"), "enter"),
            Key("p", _("practice"), "p"),
            Key("/", _("search"), "ctrl+p"),
            Key("^l", "English" if language() == "es" else "Español", "ctrl+l"),
            Key("←→", _("lesson"), "right"),
            Key("q", _("quit"), "q"),
            Key("?", _("help"), "question_mark"),
        ]

    def help_rows(self) -> list[tuple[str, str]]:
        return [
            ("↑ ↓  enter", _("Open a lesson, a lab or an exercise. Nothing is locked.")),
            ("← →", _("Previous or next lesson.")),
            ("○ ◐ ●", _("Not started, started, done.")),
            (
                "",
                _(
                    "A lesson is done when you reach its end, a lab when you meet its challenges, "
                    "and an exercise when it passes."
                ),
            ),
            *wording.map_help(),
        ]

    def action_move(self, by: int) -> None:
        position = min(max(self._items.index(self.selected) + by, 0), len(self._items) - 1)
        self.selected = self._items[position]
        self.redraw()
        for region, item in self._targets:
            if item is self.selected:
                self._list.reveal(max(region.y - 1, 0), region.y)

    def action_jump(self, by: int) -> None:
        lessons = [item for item in self._items if item.kind is Kind.LESSON]
        position = lessons.index(course()[self.selected.lesson.id]) + by
        self.selected = lessons[min(max(position, 0), len(lessons) - 1)]
        self.action_move(0)

    def action_open(self) -> None:
        self.app.open(self.selected)

    def action_practise(self, mode: str) -> None:
        open_mode(self.app, Mode(mode))

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.dragged:
            return
        if event.page.id == "next":
            if self._invited_to and event.x >= self._invitation_start:
                open_mode(self.app, self._invited_to)
            elif upcoming := self.learner.next_item():
                self.app.open(upcoming)
        for columns, concept in self._concept_targets if event.page.id == "about" else ():
            if event.y == 0 and event.x in columns:
                begin(self.app, Mode.PRACTICE, [concept])
        for region, item in self._targets if event.page is self._list else ():
            if region.contains(event.x, event.y):
                is_folded = (
                    sum(other.lesson is item.lesson for _region, other in self._targets) == 1
                )
                self.selected = item
                if is_folded:
                    self.action_move(0)
                else:
                    self.action_open()

    @property
    def _invited_to(self) -> Mode | None:
        if self._memory and self._memory.due:
            return Mode.REVIEW
        return Mode.PLACEMENT if self.learner.is_new else None

    def _recall_if_stale(self) -> None:
        """Reviews fall due while the map is open."""
        if self._memory and time.time() > self._recalled_at + _RECALL_SECONDS:
            self._recall()

    def _recall(self) -> None:
        self._recalled_at = time.time()
        self._memory = Memory(self.learner.record, self._recalled_at)
        if (upcoming := self.learner.next_item()) is not self._upcoming:  # After a placement.
            self._upcoming, self.selected = upcoming, upcoming or self.selected
            self.call_after_refresh(self.action_move, 0)
        self.redraw()

    def _draw_next(self, size: Size) -> list[Strip]:
        if item := self.learner.next_item():
            started = self.learner.record.started()
            lead = (
                _("Continue") if item.id in started else _("Next") if started else _("Start here")
            )
            left = Text.assemble((f"{lead}: ", theme.MUTED), (item.title, theme.BOLD))
        else:
            left = Text(_("You have finished! Press p to keep practising."), theme.ACCENT)
        filled = round(_BAR_CELLS * len(self.learner.done()) / len(course()))
        bar = Text.assemble(
            ("━" * filled, theme.ACCENT), ("─" * (_BAR_CELLS - filled), theme.FAINT)
        )
        right = bar
        if self._memory and self._invited_to is Mode.REVIEW:
            right = wording.review_invitation(self._memory)
        elif self._invited_to is Mode.PLACEMENT:
            right = wording.placement_invitation()
        self._invitation_start = size.width - right.cell_len
        return [typeset.spread(left, right, size.width)]

    def _draw_items(self, size: Size) -> list[Strip]:
        contents = Contents(self.learner, self._memory, self.selected, size)
        self._targets = contents.targets
        return contents.lines

    def _draw_about(self, size: Size) -> list[Strip]:
        """A rule that names the selected lesson's concepts, then the selected item's summary."""
        concepts, self._concept_targets = concepts_of(self.selected.lesson), []
        rule = Text.assemble((_("Mastery:") if concepts else "", theme.MUTED))
        for concept in concepts:
            mastery = self._memory.mastery(concept) if self._memory else Mastery.NEW
            name = f" {typeset.spelled(concept.name)} "
            start = rule.cell_len
            rule += Text.assemble(" ", wording.mastery_mark(mastery), (name, theme.MUTED))
            self._concept_targets.append((range(start, rule.cell_len), concept))
        rule.append("─" * (size.width - rule.cell_len), theme.FAINT)
        summary = typeset.plain(self.selected.summary, size.width, theme.MUTED)
        return [typeset.lines(rule, size.width)[0], *summary]
