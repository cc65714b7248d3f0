"""The app in a workshop's seat: the course, and a line to the instructor."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from classroom.practice.memory import Mode
from classroom.workshop.ballot import Ballot
from classroom.workshop.notices import has_lapsed
from classroom.workshop.participant import Participant
from classroom.workshop.quiz_taking import QuizAttempt
from classroom.workshop.votes import Vote
from coursekit.course.concepts import Concept
from coursekit.course.contents import course
from coursekit.grading.verdict import Verdict
from coursekit.i18n import _
from coursekit.sandbox.client import Sandbox
from coursekit.text import printable, reason
from tui.app.course_app import ClasificaApp
from tui.render import theme, typeset
from tui.render.wording import place_name, verdict_text
from tui.screens.base import ItemScreen
from tui.screens.host import Command
from tui.screens.practice.base import PracticeListScreen
from tui.screens.practice.drill import DrillScreen
from tui.screens.solution import SolutionScreen
from tui.screens.workshop.ballot import BallotScreen
from tui.screens.workshop.quiz import QuizScreen, quiz_name
from tui.screens.workshop.room_screen import RoomScreen
from tui.terminal.keys import Key

_TOUCH_SECONDS = 0.5


class ParticipantApp(ClasificaApp):
    is_own_machine = can_switch_course = False

    def __init__(self, participant: Participant, sandbox: Sandbox) -> None:
        learner = participant.learner
        is_new = not (learner.language or learner.place)
        super().__init__(learner, sandbox, learner.place, ask_language=is_new)
        self.participant, self.data_folder = participant, participant.room.data
        self._quiz_banner = ""

    def on_mount(self) -> None:
        self.set_interval(_TOUCH_SECONDS, self._keep_in_touch)

    @property
    def solutions_are_held(self) -> bool:
        return self.participant.notices.solutions_held

    def open_practice(self, mode: Mode) -> None:
        if self.participant.quiz.is_open:
            self._refuse_practice()
        else:
            super().open_practice(mode)

    def begin_practice(self, mode: Mode, concepts: Sequence[Concept] = ()) -> None:
        if self.participant.quiz.is_open:
            self._refuse_practice()
        else:
            super().begin_practice(mode, concepts)

    def _refuse_practice(self) -> None:
        """A drill's worked answer would show how to do the quiz's problem."""
        self.clear_notifications()
        self.notify(_("Practice is paused until the quiz closes."), timeout=5)

    def corner(self) -> Text:
        label = (
            Text(_("hand up"), theme.WRONG + theme.BOLD)
            if self.participant.has_hand_up
            else _("room")
        )
        return Text.assemble(
            ("f12 ", theme.ACCENT), label, "  ", super().corner(), style=theme.MUTED
        )

    def draw_banner(self, size: Size) -> list[Strip]:
        notes = []
        if self.learner.language is None and self.learner.place is None:
            notes.append(_("The instructor can see your work here, your code included."))
        if text := printable(self.participant.new_announcement):
            notes.append(_("Instructor: {text}").format(text=text) + " (f12)")
        if text := printable(self.participant.new_message):
            notes.append(_("Instructor, to you alone: {text}").format(text=text) + " (f12)")
        if news := self._quiz_news():
            notes.append(news)
        if self.participant.is_asked_to_vote:
            notes.append(
                _("The instructor asks the room a question. To vote, press f12 and then enter.")
            )
        if address := self.participant.new_invitation:
            invited = _("You are invited to “{place}”. Press f12 and then enter.")
            notes.append(invited.format(place=place_name(address)))
        return typeset.plain("\n".join(notes), size.width, theme.ACCENT) if notes else []

    def frame_pressed(self) -> None:
        self.action_room()

    def own_commands(self) -> list[Command]:
        """What is new comes first, so that f12 and enter do the likeliest thing."""
        participant = self.participant
        hand = _("Lower your hand") if participant.has_hand_up else _("Raise your hand")
        commands = [Command(hand, _("The instructor sees it on the board."), self._toggle_hand)]
        if participant.new_announcement or participant.new_message:
            hide = _("Hide the message") if participant.new_message else _("Hide the announcement")
            commands.insert(0, Command(hide, _("f12 still shows it."), self._put_away))
        if address := participant.notices.standing_invitation:
            go = Command(
                _("Accept the invitation"), place_name(address), partial(self._accept, address)
            )
            commands.insert(0 if participant.new_invitation else len(commands), go)
        if participant.is_asked_to_vote:
            commands.insert(0, Command(_("Vote"), _("On the instructor's question."), self._vote))
        elif participant.vote.is_open:
            commands.append(Command(_("Change your vote"), _("Until the vote ends."), self._vote))
        if participant.quiz.is_open or participant.paper.is_begun:
            name = _("Take the quiz") if participant.quiz.is_open else _("See your quiz results")
            quiz = Command(name, quiz_name(participant.quiz), self._open_quiz)
            commands.insert(0 if self._quiz_news() else len(commands), quiz)
        return commands

    def own_keys(self) -> list[Key]:
        text = _("The room: raise your hand, follow the instructor.")
        return [Key("f12,ctrl+b", self.action_room, help=text)]

    def record_verdict(self, exercise_id: str, verdict: Verdict, source: bytes) -> None:
        super().record_verdict(exercise_id, verdict, source)
        self.participant.share_feedback(exercise_id, verdict_text(verdict))

    def record_diagnosis(self, exercise_id: str, verdict: Verdict) -> None:
        super().record_diagnosis(exercise_id, verdict)
        self.participant.share_feedback(exercise_id, verdict_text(verdict))

    def action_room(self) -> None:
        if isinstance(self.screen, RoomScreen):
            self.close(self.screen)
        else:
            self.push_screen(RoomScreen(self.participant, self.own_commands, self._put_away))

    def _keep_in_touch(self) -> None:
        is_practising = any(
            isinstance(s, DrillScreen | PracticeListScreen) for s in self.screen_stack
        )
        items = [s.item for s in self.screen_stack if isinstance(s, ItemScreen)]
        aside = items[-1] if items and items[-1].is_optional else None
        has_news = self.participant.keep_in_touch(aside, is_practising=is_practising)
        shown, self._quiz_banner = self._quiz_banner, self._quiz_news()
        if has_news or shown != self._quiz_banner:
            self.redraw_screens()
        # At every tick, since one of these may have lain under another screen until now.
        match self.screen:
            case SolutionScreen() if self.solutions_are_held:
                self.close(self.screen)
            case DrillScreen() if self.participant.quiz.is_open:
                self.close(self.screen)
                self._refuse_practice()
            case QuizScreen() as screen if (
                screen.attempt.quiz.number < self.participant.quiz.number
            ):
                self.close(self.screen)  # The new quiz may ask the same drills.
            case BallotScreen() as screen if screen.answering.vote != self.participant.vote:
                self.close(self.screen)
                self.notify(_("That vote has ended."), timeout=3)

    def _quiz_news(self) -> str:
        quiz, paper = self.participant.quiz, self.participant.paper
        if any(screen.attempt.quiz.number == quiz.number for screen in self._quiz_screens()):
            return ""
        if quiz.is_open:
            return _("A quiz is open. To take it, press f12 and then enter.")
        if paper.is_begun and not (paper.has_seen_results or has_lapsed(quiz.closes_at)):
            return _("The quiz has closed. For your results, press f12 and then enter.")
        return ""

    def _quiz_screens(self) -> list[QuizScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, QuizScreen)]

    def _open_quiz(self) -> None:
        while self._quiz_screens():  # Two would each save their own copy of the paper.
            self.pop_screen()
        attempt = QuizAttempt(self.participant.room, self.learner.home, self.participant.quiz)
        if attempt.questions:
            self.push_screen(QuizScreen(attempt))
        else:
            self.warn(_("This course has no problems for that."))

    def _vote(self) -> None:
        vote = self.participant.vote
        if vote.is_open and not isinstance(self.screen, BallotScreen):
            self.push_screen(BallotScreen(Ballot(vote, partial(self._cast, vote))))

    def _cast(self, vote: Vote, answer: int | str) -> None:
        try:
            is_in_time = self.participant.cast_vote(vote, answer)
        except OSError as error:
            self.warn(_("Your vote could not be saved: {cause}.").format(cause=reason(error)))
            return
        self.notify(_("Your vote is in.") if is_in_time else _("That vote has ended."), timeout=3)
        self.call_next(self.close, self.screen)
        self.redraw_screens()

    def _toggle_hand(self) -> None:
        self.participant.toggle_hand()
        self.redraw_screens()

    def _put_away(self) -> None:
        self.participant.put_notices_away()
        self.redraw_screens()

    def _accept(self, address: str) -> None:
        self._put_away()
        item_id, _slash, step_id = address.partition("/")
        if item := course().get(item_id):
            if step_id:
                self.learner.visit(item, step_id)
            self.open(item)
