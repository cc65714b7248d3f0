"""One learner's code and last feedback, live, for the instructor."""

from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.workshop.accounts import Account, reset_password
from classroom.workshop.overview import Person
from coursekit.course.contents import Kind, course
from coursekit.course.exercise import all_exercises
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.screens.host import Command
from tui.screens.menu import Menu
from tui.screens.subscreen import DocumentScreen, Subscreen
from tui.screens.workshop.board_rows import person_detail
from tui.screens.workshop.host import BoardHost
from tui.terminal.keys import Key
from tui.widgets.listing import listing
from tui.widgets.reader import Reader


class PasswordScreen(DocumentScreen):
    """Shown once: the board may be projected, so coming back to this does not show it again."""

    def __init__(self, notice: str) -> None:
        super().__init__(lambda: _("New password"), self._draw_notice)
        self._notice = notice

    def on_screen_suspend(self) -> None:
        self._notice = _("A password is shown only once. Reset it again for a new one.")
        self.redraw()

    def _draw_notice(self, size: Size) -> list[Strip]:
        return typeset.plain(self._notice, size.width)


class PersonScreen(Subscreen):
    AUTO_FOCUS = "#code"
    DEFAULT_CSS = """
    PersonScreen Reader { padding-left: 1; }
    PersonScreen #code { height: 2fr; }
    PersonScreen #said { height: 1fr; border-top: solid $panel; }
    PersonScreen #said:focus { height: 4fr; border-top: solid $accent; }
    """

    def __init__(self, host: BoardHost, person: Person) -> None:
        super().__init__()
        self._host, self._last_seen = host, person
        self._turned_to: str | None = None

    @property
    def _person(self) -> Person:
        """They stay in view even if their folder is deleted."""
        key = self._last_seen.work.home.name
        self._last_seen = self._host.overview.person(key) or self._last_seen
        return self._last_seen

    @property
    def _begun(self) -> list[str]:
        work = self._person.work
        return [
            id
            for id, item in course().items()
            if item.kind is Kind.EXERCISE and id in work.progress
        ]

    @property
    def _exercise(self) -> str | None:
        """The one that they are in, until the instructor turns to another."""
        begun = self._begun
        wanted = (self._turned_to, self._person.place, *reversed(begun))
        return next((exercise for exercise in wanted if exercise in begun), None)

    def compose_body(self) -> ComposeResult:
        yield Reader(self._draw_code, id="code", scrolls=True)
        yield Reader(self._draw_feedback, id="said", scrolls=True)

    def crumbs(self) -> list[str]:
        titles = [all_exercises()[self._exercise].title] if self._exercise else []
        return [self._person.work.name, *titles]

    def keys(self) -> list[Key]:
        has_hand_up = self._person.hand_up_seconds is not None
        return [
            Key({"left": -1, "right": 1}, self.action_turn, _("exercise")),
            Key("tab,shift+tab", self.focus_next, _("pane")),
            Key("h", self.action_lower_hand, _("lower hand")).in_bar_if(has_hand_up),
            Key("m", lambda: self._host.write_to(self._person), _("message")),
            Key("p", self.action_offer_reset, _("password")),
            *super().keys(),
        ]

    def action_turn(self, by: int) -> None:
        if self._exercise:
            begun = self._begun
            self._turned_to = begun[(begun.index(self._exercise) + by) % len(begun)]
            self.redraw()

    def action_lower_hand(self) -> None:
        self._host.lower_hand(self._person)

    def action_offer_reset(self) -> None:
        name = self._person.work.name
        reset = _("Reset the password of {name}").format(name=name)
        command = Command(
            reset, _("Their work stays as it is."), lambda: self._host.change(self._reset)
        )
        self.app.push_screen(Menu(lambda: [command]))

    def _reset(self) -> None:
        self.app.push_screen(PasswordScreen(reset_password(Account(self._person.work.home))))

    def _draw_code(self, size: Size) -> list[Strip]:
        if self._exercise is None:
            return typeset.plain(_("No exercise has been opened yet."), size.width, theme.MUTED)
        return listing(self._person.work.code(self._exercise), size.width)

    def _draw_feedback(self, size: Size) -> list[Strip]:
        if self._exercise is None:
            return person_detail(self._person, size.width)
        feedback = self._person.work.feedback(self._exercise)
        return typeset.plain(feedback or _("It has not been checked yet."), size.width)
