"""The course map: everything there is, what is done, and what comes next."""

import time

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.practice.memory import Mastery, Memory, Mode, is_offered
from coursekit.course.concepts import Concept, concepts_of
from coursekit.course.contents import Item, main_path, primer_items
from coursekit.course.manifest import current_course, uses_own_course
from coursekit.i18n import _
from tui.render import practice_wording as wording
from tui.render import theme, typeset
from tui.screens.base import CourseScreen
from tui.terminal.keys import PRIMER_KEY, Key
from tui.widgets.contents import Contents, start_of_other_list
from tui.widgets.course_list import CourseList
from tui.widgets.page import Page

_BAR_CELLS = 16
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

    def __init__(self, selected: Item | None = None) -> None:
        super().__init__()
        self._upcoming = self.learner.next_item()
        self._concept_targets: list[tuple[range, Concept]] = []
        self._invitation_start = 0
        self._memory: Memory | None = None
        self._recalled_at = 0.0
        self._list = CourseList(selected, self._contents, self.app.open, self._moved, id="items")

    @property
    def selected(self) -> Item:
        return self._list.selected

    def compose_body(self) -> ComposeResult:
        for page in (
            Page(self._draw_next, id="next"),
            self._list,
            Page(self._draw_about, id="about"),
        ):
            yield page.add_class("column")

    def on_mount(self) -> None:
        self.learner.visit_map()
        self.call_after_refresh(self._list.move, 0)
        # A short tick, because the event loop keeps a closed screen until its timer is due.
        self.set_interval(_TICK_SECONDS, self._recall_if_stale)

    def on_screen_resume(self) -> None:
        if self._memory:
            self._recall()
        else:  # Once the map has reached the terminal, so that a long history cannot hold it up.
            self.after_paint(self._recall)

    def crumbs(self) -> list[str]:
        return [current_course().title if uses_own_course() else _("Course map")]

    def keys(self) -> list[Key]:
        shared = self.app.shared_keys()
        opens = _("Open a lesson, a lab or an exercise. Nothing is locked.")
        done = _(
            "A lesson is done when you reach its end, a lab when you meet its challenges, "
            "and an exercise when it passes."
        )
        moves = {"up,k,shift+tab": -1, "down,j,tab": 1}
        jumps = {"left,pageup": -1, "right,pagedown": 1}
        return [
            Key(moves, self._list.move, _("choose")),
            Key({"home": 0, "end": -1}, self.action_go_to_end),
            Key("enter,space", self._list.choose, _("open"), opens),
            self._practice_key("p", Mode.PRACTICE, _("practice")),
            self._practice_key("r", Mode.REVIEW),
            self._practice_key("t", Mode.PLACEMENT),
            *self._primer_keys(),
            shared.search,
            shared.language,
            Key(jumps, self._list.move_pages, _("lesson"), _("Previous or next lesson.")),
            self.quit_key()._replace(label=_("quit")),
            shared.help,
            Key.note("○ ◐ ●", _("Not started, started, done.")),
            Key.note("", done),
            Key.note(*wording.mastery_help()),
        ]

    def _primer_keys(self) -> list[Key]:
        """The list's last line names the key, so the key bar need not."""
        if not primer_items():
            return []
        shows = _("Show the primers, or the lessons again. Primers are optional.")
        switch = Key(PRIMER_KEY, self.action_switch_list, help=shows)
        back = [Key("escape", self.action_switch_list)] if self.selected.is_optional else []
        return [switch, *back]

    def action_switch_list(self) -> None:
        self._list.select_item(start_of_other_list(self.learner, self.selected))

    def action_go_to_end(self, end: int) -> None:
        shown = primer_items() if self.selected.is_optional else list(main_path().values())
        self._list.select_item(shown[end])

    def _practice_key(self, key: str, mode: Mode, label: str = "") -> Key:
        text = f"{wording.mode_name(mode)}. {wording.mode_summary(mode)}"
        return Key({key: mode}, self.app.open_practice, label, text).in_bar_if(is_offered(mode))

    def _moved(self, _position: int) -> None:
        for page in self.query(Page):
            if page is not self._list:
                page.redraw()

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.dragged:
            return
        if event.page.id == "next":
            if self._invited_to and event.x >= self._invitation_start:
                self.app.open_practice(self._invited_to)
            elif upcoming := self.learner.next_item():
                self.app.open(upcoming)
        elif event.page.id == "about" and event.y == 0:
            for columns, concept in self._concept_targets:
                if event.x in columns:
                    self.app.begin_practice(Mode.PRACTICE, [concept])

    @property
    def _invited_to(self) -> Mode | None:
        if self._memory and self._memory.due:
            return Mode.REVIEW
        can_be_placed = self.learner.is_new and is_offered(Mode.PLACEMENT)
        return Mode.PLACEMENT if can_be_placed else None

    def _recall_if_stale(self) -> None:
        """Reviews fall due while the map is open."""
        if self._memory and time.time() > self._recalled_at + _RECALL_SECONDS:
            self._recall()

    def _recall(self) -> None:
        self._recalled_at = time.time()
        self._memory = Memory(self.learner.record, self._recalled_at)
        if (upcoming := self.learner.next_item()) is not self._upcoming:  # After a placement.
            self._upcoming = upcoming
            self._list.select_item(upcoming or self.selected)
        self.redraw()

    def _draw_next(self, size: Size) -> list[Strip]:
        if item := self.learner.next_item():
            is_started, has_begun = item.id in self.learner.record.started(), self.learner.has_begun
            lead = _("Continue") if is_started else _("Next") if has_begun else _("Start here")
            left = Text.assemble((f"{lead}: ", theme.MUTED), (item.title, theme.BOLD))
        else:
            left = Text(_("You have finished! Press p to keep practising."), theme.ACCENT)
        done, total = self.learner.progress()
        filled = round(_BAR_CELLS * done / total)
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

    def _contents(self, size: Size) -> Contents:
        return Contents(self.learner, self._memory, self.selected, size)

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
