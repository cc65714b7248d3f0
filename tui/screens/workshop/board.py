"""The instructor's board: people, mistakes and questions, with the chosen one in full below."""

from typing import TYPE_CHECKING, ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from classroom.workshop.overview import Person
from coursekit.course.contents import find_step
from coursekit.i18n import N_, _
from coursekit.text import printable
from tui.render import theme, typeset
from tui.screens.base import CourseScreen
from tui.screens.workshop import board_rows
from tui.screens.workshop.person import PersonScreen
from tui.widgets.key_bar import Key
from tui.widgets.page import Page

if TYPE_CHECKING:
    from tui.app.board_app import BoardApp


_TABS = (
    (N_("People"), board_rows.people, N_("Nobody has joined yet.")),
    (N_("Mistakes"), board_rows.mistakes, N_("No named mistake is open from the last half hour.")),
    (N_("Questions"), board_rows.questions, N_("No question has been answered yet.")),
)
_PEOPLE = 0
_POINTER_CELLS = 2


class BoardScreen(CourseScreen):
    app: "BoardApp"

    DEFAULT_CSS = """
    BoardScreen #tabs { height: 2; padding: 0 1; }
    BoardScreen #rows { height: 1fr; padding-left: 1; }
    BoardScreen #detail { height: 6; padding-left: 1; border-top: solid $panel; }
    BoardScreen.-tall #detail, BoardScreen.polls #detail { height: 10; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)"),
        Binding("down,j", "move(1)"),
        Binding("pageup", "move(-10)"),
        Binding("pagedown", "move(10)"),
        Binding("home", "move(-9999)"),
        Binding("end", "move(9999)"),
        Binding("tab,right", "turn(1)"),
        Binding("shift+tab,left", "turn(-1)"),
        Binding("enter", "open"),
        Binding("a", "app.announce"),
        Binding("i", "app.invite"),
        Binding("s", "app.toggle_solutions"),
        Binding("r", "app.show_join_details"),
        Binding("h", "lower_hand"),
        Binding("q", "app.quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._tab = _PEOPLE
        self._heading, self._rows = Text(), list[board_rows.Row]()
        self._chosen: dict[int, str] = {}
        self._tab_ends: list[int] = []
        self._list = Page(self._draw_rows, id="rows", scrolls=True)

    @property
    def selected_place(self) -> str:
        return self._rows[self._position].place if self._rows else ""

    def compose_body(self) -> ComposeResult:
        yield Page(self._draw_tabs, id="tabs")
        yield self._list
        yield Page(self._draw_detail, id="detail", scrolls=True)

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        width = max(self.size.width - _POINTER_CELLS - 3, 60)
        self._heading, self._rows = _TABS[self._tab][1](self.app.overview, width)
        super().redraw()

    def crumbs(self) -> list[str]:
        return [_("Board"), printable(self.app.room.folder.name)]

    def keys(self) -> list[Key]:
        held = self.app.overview.notices.solutions_held
        has_hand_up = self._person is not None and self._person.hand_up_seconds is not None
        return [
            Key("tab", _("view"), "tab"),
            Key("enter", _("code") if self._tab == _PEOPLE else _("step"), "enter"),
            *[Key("h", _("lower"), "h")] * has_hand_up,
            Key("a", _("announce"), "a"),
            Key("i", _("invite"), "i"),
            Key("s", _("release") if held else _("hold"), "s"),
            Key("r", _("room"), "r"),
            Key("q", _("quit"), "q"),
            Key("?", _("help"), "question_mark"),
        ]

    def help_rows(self) -> list[tuple[str, str]]:
        return [
            ("tab  ← →", _("People, the commonest mistakes, or how questions were answered.")),
            ("enter", _("Read a learner's code and feedback, or open the step.")),
            ("h", _("Lower the chosen learner's hand.")),
            ("a", _("Send an announcement.")),
            ("i", _("Invite everyone to a step, a lab or an exercise.")),
            ("s", _("Hold the solutions back, or release them.")),
            ("r", _("How to join, with the room code.")),
            ("● ○", _("Here, or away.")),
            (_("Stuck"), _("Time on something unsolved, once it is missed or after five minutes.")),
        ]

    def action_move(self, by: int) -> None:
        if self._rows:
            position = min(max(self._position + by, 0), len(self._rows) - 1)
            self._chosen[self._tab] = self._rows[position].key
        self.redraw()
        self._list.reveal(self._position, self._position)

    def action_turn(self, by: int) -> None:
        self._tab, self._rows = (self._tab + by) % len(_TABS), []
        self.set_class(self._tab != _PEOPLE, "polls")
        self.action_move(0)

    def action_open(self) -> None:
        if self._person:
            self.app.push_screen(PersonScreen(self._person))
        elif self._rows and self._tab != _PEOPLE:
            self.app.look_at(*find_step(self.selected_place))

    def action_lower_hand(self) -> None:
        if self._person:
            self.app.lower_hand(self._person)

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.page.id == "tabs" and event.y == 0 and event.x < self._tab_ends[-1]:
            self.action_turn(sum(event.x >= end for end in self._tab_ends) - self._tab)
        elif event.page is self._list and event.y < len(self._rows) and not event.dragged:
            if event.y == self._position:
                self.action_open()
            else:
                self.action_move(event.y - self._position)

    @property
    def _position(self) -> int:
        chosen = self._chosen.get(self._tab)
        return next((n for n, row in enumerate(self._rows) if row.key == chosen), 0)

    @property
    def _person(self) -> Person | None:
        key = self._rows[self._position].key if self._rows and self._tab == _PEOPLE else None
        return self.app.overview.person(key)

    def _draw_tabs(self, size: Size) -> list[Strip]:
        tabs, self._tab_ends = Text(), []
        for number, (name, *_rest) in enumerate(_TABS):
            chosen = theme.ACCENT + Style(bold=True, underline=True)
            tabs.append(_(name), chosen if number == self._tab else theme.MUTED).append("   ")
            self._tab_ends.append(tabs.cell_len)
        held = self.app.overview.notices.solutions_held
        status = Text(_("solutions held") if held else _("solutions released"), theme.MUTED)
        heading = Text.assemble(
            " " * _POINTER_CELLS, self._heading, style=theme.MUTED, no_wrap=True
        )
        return [typeset.spread(tabs, status, size.width), *typeset.lines(heading, size.width)]

    def _draw_rows(self, size: Size) -> list[Strip]:
        lines, position = [], self._position
        for number, row in enumerate(self._rows):
            pointer = ("› " if number == position else "  ", theme.ACCENT)
            line = typeset.lines(Text.assemble(pointer, row.line, no_wrap=True), size.width)[0]
            lines.append(
                line.apply_style(Style(bgcolor=theme.PANEL)) if number == position else line
            )
        if lines:
            return lines
        details = self.app.draw_join_details(size) if self._tab == _PEOPLE else []
        return typeset.stack([typeset.plain("  " + _(_TABS[self._tab][2]), size.width), details])

    def _draw_detail(self, size: Size) -> list[Strip]:
        return self._rows[self._position].detail(size.width) if self._rows else []
