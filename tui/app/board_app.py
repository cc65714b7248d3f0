"""The instructor's app: the course itself, to teach from, with the board as its home."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.learner import Learner
from classroom.workshop import notices, votes
from classroom.workshop.join_details import JoinDetails
from classroom.workshop.messages import send_message
from classroom.workshop.overview import Overview, Person
from classroom.workshop.participant import lower_hand
from classroom.workshop.quiz import Quiz
from classroom.workshop.room import Room
from classroom.workshop.votes import Vote
from coursekit.course.concepts import concepts
from coursekit.course.exercise import Exercise
from coursekit.i18n import _
from coursekit.sandbox.client import Sandbox
from coursekit.text import printable, reason
from tui.app.course_app import ClasificaApp
from tui.render import theme, typeset
from tui.render.wording import place_name
from tui.screens.base import CourseScreen, ItemScreen
from tui.screens.host import Command
from tui.screens.lesson import LessonScreen
from tui.screens.subscreen import DocumentScreen
from tui.screens.workshop.board import BoardScreen
from tui.screens.workshop.board_menus import AnnounceScreen, InviteScreen, MessageScreen
from tui.screens.workshop.person import PersonScreen
from tui.screens.workshop.projector import ProjectorScreen
from tui.screens.workshop.projector_menus import PollScreen, ProjectMenu
from tui.screens.workshop.quiz_menus import QuizSetup, QuizWatch
from tui.terminal.keys import Key

_REFRESH_SECONDS = 1


class BoardApp(ClasificaApp):
    can_switch_course = False

    def __init__(self, room: Room, instructor: Learner, sandbox: Sandbox) -> None:
        super().__init__(instructor, sandbox, None)
        self.room, self.overview = room, Overview(room)

    def on_mount(self) -> None:
        self.set_interval(_REFRESH_SECONDS, self.look_again)

    def look_again(self) -> None:
        self.overview.refresh()
        if isinstance(self.screen, BoardScreen | PersonScreen | ProjectorScreen | QuizWatch):
            self.screen.redraw()
        elif isinstance(self.screen, CourseScreen):
            self.screen.redraw_title()

    def home_screen(self) -> CourseScreen:
        return BoardScreen(self)

    def corner(self) -> Text:
        people = self.overview.people
        if not self.overview.is_served:
            return Text(_("the room is closed"), theme.MUTED)
        if self.overview.disk_is_full:  # No seat can say so, or even raise a hand.
            return Text(_("disk full: work is not being saved"), theme.WRONG + theme.BOLD)
        hands = sum(person.hand_up_seconds is not None for person in people)
        here = _("here: {count}").format(count=sum(person.is_here for person in people))
        raised = _("hands up: {count}").format(count=hands) + "  " if hands else ""
        return Text.assemble((raised, theme.WRONG + theme.BOLD), (here, theme.MUTED))

    def own_commands(self) -> list[Command]:
        held = self.overview.notices.solutions_held
        solutions = _("Release the solutions") if held else _("Hold the solutions back")
        return [
            Command(_("Announce"), _("A line on every learner's screen."), self.action_announce),
            Command(_("Invite"), _("Call everyone to a step."), self.action_invite, "f12"),
            Command(_("Project"), _("A question, a poll or an exercise."), self.action_project),
            Command(_("Quiz"), _("Set a timed quiz, or follow it."), self.action_quiz),
            Command(solutions, _("For every exercise and lab."), self.action_toggle_solutions),
            Command(
                _("The room"), _("How to join, with the room code."), self.action_show_join_details
            ),
        ]

    def own_keys(self) -> list[Key]:
        text = _("Invite everyone to what you have open, or to any step.")
        return [Key("f12,ctrl+b", self.action_invite, help=text)]

    def action_announce(self) -> None:
        self.push_screen(AnnounceScreen(self._announce))

    def action_invite(self) -> None:
        if not isinstance(self.screen, InviteScreen):
            standing = self.overview.notices.standing_invitation
            self.push_screen(InviteScreen(self._suggestions(), standing, self._invite))

    def action_project(self) -> None:
        suggestions = self._suggestions()
        if isinstance(self.screen, BoardScreen):
            key = self.screen.selected_key
            suggestions = [key, key.partition("/")[0], *suggestions]
        type_poll = partial(self.push_screen, PollScreen(self._ask))
        self.push_screen(ProjectMenu(suggestions, Vote.of(self.room), self._project, type_poll))

    def action_quiz(self) -> None:
        if not concepts():
            self.warn(_("This course has no problems for that."))
        elif not isinstance(self.screen, QuizSetup | QuizWatch):
            self.push_screen(QuizWatch(self) if Quiz.latest(self.room).number else QuizSetup(self))

    def write_to(self, person: Person) -> None:
        def send(text: str) -> None:
            done = _("The message is sent.") if text else ""
            self.change(partial(send_message, person.work.home, text), done)

        self.push_screen(MessageScreen(person.work.name, send))

    def action_toggle_solutions(self) -> None:
        held = not self.overview.notices.solutions_held
        self.change(partial(notices.hold_solutions, self.room, held))

    def action_show_join_details(self) -> None:
        self.push_screen(DocumentScreen(lambda: _("The room"), self.draw_join_details))

    def draw_join_details(self, size: Size) -> list[Strip]:
        """The server's own terminal has long since scrolled when a latecomer asks."""
        details = JoinDetails.of(self.room)
        lines = details.lines() if self.overview.is_served and details.hosts else []
        closed = "  " + _("`clasifica serve` opens the room, and says how to join.")
        return typeset.plain(printable("\n".join(lines)) or closed, size.width, theme.BOLD)

    def lower_hand(self, person: Person) -> None:
        self.change(partial(lower_hand, self.room, person.work.home))

    def change(self, write: Callable[[], object], done: str = "") -> None:
        try:
            write()
        except OSError as error:
            problem = _("The room's folder cannot be written: {cause}.").format(cause=reason(error))
            self.notify(problem, severity="error", markup=False)
        else:
            if done:
                self.notify(done, markup=False, timeout=3)
        self.look_again()

    def _announce(self, text: str) -> None:
        self.change(partial(notices.announce, self.room, text))

    def _project(self, subject: Vote | Exercise) -> None:
        if isinstance(self.screen, ProjectorScreen):
            self.screen.show(subject)
        else:
            self.push_screen(ProjectorScreen(self, subject))
        if subject != Vote.of(self.room).subject:  # Nobody is left voting on what has gone.
            self.change(partial(votes.close_vote, self.room))
        self.look_again()

    def _ask(self, poll: Vote) -> None:
        self._project(poll)
        self.change(partial(votes.open_round, self.room, poll))

    def _invite(self, address: str) -> None:
        if not address:
            done = _("The invitation is withdrawn.")
            self.change(partial(notices.withdraw_invitation, self.room), done)
            return
        done = _("Everyone is invited to {place}.").format(place=place_name(address))
        self.change(partial(notices.invite, self.room, address), done)

    def _suggestions(self) -> list[str]:
        """What the instructor is looking at."""
        match self.screen:
            case LessonScreen(item=item, reading=reading):
                return [f"{item.id}/{reading.step.id}"]
            case ItemScreen(item=item):
                return [item.id]
            case BoardScreen() as board if board.selected_place:
                return [board.selected_place]
        return []
