"""The instructor's board: people, mistakes and questions, with the chosen one in full below."""

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.workshop.overview import Person
from coursekit.course.contents import find_step
from coursekit.i18n import N_, _
from coursekit.text import printable
from tui.render import theme, typeset
from tui.screens.base import CourseScreen
from tui.screens.workshop import board_rows
from tui.screens.workshop.host import BoardHost
from tui.screens.workshop.person import PersonScreen
from tui.terminal.keys import Key
from tui.widgets.choice_list import ChoiceList, Row
from tui.widgets.page import Page

_TABS = (
    (N_("People"), board_rows.people, N_("Nobody has joined yet.")),
    (N_("Mistakes"), board_rows.mistakes, N_("No named mistake is open from the last half hour.")),
    (N_("Questions"), board_rows.questions, N_("No question has been answered yet.")),
)
_PEOPLE = 0
_POINTER_CELLS = 2


class BoardScreen(CourseScreen):
    DEFAULT_CSS = """
    BoardScreen #tabs { height: 2; padding: 0 1; }
    BoardScreen #rows { height: 1fr; padding-left: 1; }
    BoardScreen #detail { height: 6; padding-left: 1; border-top: solid $panel; }
    BoardScreen.-tall #detail, BoardScreen.polls #detail { height: 10; }
    """

    def __init__(self, host: BoardHost) -> None:
        super().__init__()
        self._host, self._tab = host, _PEOPLE
        self._heading, self._rows = Text(), list[board_rows.Row]()
        self._left_at: dict[int, int] = {}
        self._tab_ends: list[int] = []
        self._detail = Page(self._draw_detail, id="detail", scrolls=True)
        self._list = ChoiceList(
            self._choices,
            id="rows",
            if_empty=self._draw_empty,
            on_move=self._moved,
            on_click=self._clicked,
        )

    @property
    def selected_place(self) -> str:
        return self._rows[self._list.position].place if self._rows else ""

    @property
    def selected_key(self) -> str:
        """Of a mistake, `exercise/mistake`. Of a question, `lesson/step`."""
        return self._rows[self._list.position].key if self._rows and self._tab != _PEOPLE else ""

    def compose_body(self) -> ComposeResult:
        yield Page(self._draw_tabs, id="tabs")
        yield self._list
        yield self._detail

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        width = max(self.size.width - _POINTER_CELLS - 3, 60)
        self._heading, self._rows = _TABS[self._tab][1](self._host.overview, width)
        self._list.redraw()  # The other pages ask it which row is selected.
        super().redraw()

    def crumbs(self) -> list[str]:
        return [_("Board"), printable(self._host.room.folder.name)]

    def keys(self) -> list[Key]:
        host, is_people = self._host, self._tab == _PEOPLE
        held = host.overview.notices.solutions_held
        has_hand_up = self._person is not None and self._person.hand_up_seconds is not None
        views = _("People, the commonest mistakes, or how questions were answered.")
        opens = _("Read a learner's code and feedback, or open the step.")
        move, *list_keys = self._list.keys(_("code") if is_people else _("step"), opens)
        lower = Key("h", self.action_lower_hand, _("lower"), _("Lower the chosen learner's hand."))
        invites = _("Invite everyone to a step, a lab or an exercise, or withdraw that.")
        holds = _("Hold back the solutions of exercises and labs, or release them.")
        projects = _("A question, a poll or an exercise for the projector, with no names.")
        message = Key("m", self.action_message, help=_("Write to the chosen learner alone."))
        stuck = _("Time on something unsolved, once it is missed or after five minutes.")
        return [
            Key({"tab,right": 1}, self.action_turn, _("view"), views),
            Key({"shift+tab,left": -1}, self.action_turn),
            move._replace(label=""),
            *list_keys,
            lower.in_bar_if(has_hand_up),
            Key("p", host.action_project, _("project"), projects),
            message,
            Key("a", host.action_announce, _("announce"), _("Send an announcement.")),
            Key("i", host.action_invite, _("invite"), invites),
            Key("s", host.action_toggle_solutions, _("release") if held else _("hold"), holds),
            Key("z", host.action_quiz, _("quiz"), _("Set a timed quiz, or follow it.")),
            Key(
                "r", host.action_show_join_details, _("room"), _("How to join, with the room code.")
            ),
            self.quit_key()._replace(label=_("quit")),
            self.app.shared_keys().help,
            Key.note("● ○", _("Here, or away.")),
            Key.note(_("Stuck"), stuck),
        ]

    def action_turn(self, by: int) -> None:
        self._left_at[self._tab] = self._list.position
        self._tab = (self._tab + by) % len(_TABS)
        self.set_class(self._tab != _PEOPLE, "polls")
        self.redraw()
        self._list.reset(self._left_at.get(self._tab, 0))

    def action_open(self) -> None:
        if self._person:
            self.app.push_screen(PersonScreen(self._host, self._person))
        elif self.selected_place and self._tab != _PEOPLE:
            self.app.look_at(*find_step(self.selected_place))

    def action_lower_hand(self) -> None:
        if self._person:
            self._host.lower_hand(self._person)

    def action_message(self) -> None:
        if self._person:
            self._host.write_to(self._person)

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.page.id == "tabs" and event.y == 0 and event.x < self._tab_ends[-1]:
            self.action_turn(sum(event.x >= end for end in self._tab_ends) - self._tab)

    def _choices(self) -> list[Row]:
        return [Row(row.line, self.action_open, key=row.key) for row in self._rows]

    def _moved(self, position: int) -> None:
        self._detail.redraw()
        self.redraw_keys()

    def _clicked(self, position: int) -> None:
        if position == self._list.position:
            self.action_open()
        else:
            self._list.select(position)

    @property
    def _person(self) -> Person | None:
        key = self._rows[self._list.position].key if self._rows and self._tab == _PEOPLE else None
        return self._host.overview.person(key)

    def _draw_tabs(self, size: Size) -> list[Strip]:
        tabs, self._tab_ends = Text(), []
        for number, (name, *_rest) in enumerate(_TABS):
            chosen = theme.ACCENT + Style(bold=True, underline=True)
            tabs.append(_(name), chosen if number == self._tab else theme.MUTED).append("   ")
            self._tab_ends.append(tabs.cell_len)
        held = self._host.overview.notices.solutions_held
        status = Text(_("solutions held") if held else _("solutions released"), theme.MUTED)
        heading = Text.assemble(
            " " * _POINTER_CELLS, self._heading, style=theme.MUTED, no_wrap=True
        )
        return [typeset.spread(tabs, status, size.width), *typeset.lines(heading, size.width)]

    def _draw_empty(self, size: Size) -> list[Strip]:
        details = self._host.draw_join_details(size) if self._tab == _PEOPLE else []
        return typeset.stack([typeset.plain("  " + _(_TABS[self._tab][2]), size.width), details])

    def _draw_detail(self, size: Size) -> list[Strip]:
        return self._rows[self._list.position].detail(size.width) if self._rows else []
