"""Where a learner takes a quiz, and reads its worked answers once it has closed."""

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.workshop.quiz import Quiz
from classroom.workshop.quiz_taking import QuizAttempt, QuizQuestion
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.screens.question import QuestionScreen
from tui.screens.subscreen import Subscreen
from tui.terminal.keys import Key
from tui.widgets.page import Page
from tui.widgets.step import StepLayout, lay_out

_TICK_SECONDS = 1
_LAST_SECONDS = 60


def quiz_name(quiz: Quiz) -> str:
    return _("Quiz {number}").format(number=quiz.number)


def time_left(quiz: Quiz) -> str:
    minutes, seconds = divmod(quiz.seconds_left, 60)
    return _("{time} left").format(time=f"{minutes}:{seconds:02}")


class QuizScreen(Subscreen, QuestionScreen):
    DEFAULT_CSS = """
    QuizScreen { align-horizontal: center; }
    QuizScreen #step { height: 1fr; max-width: 100; padding-left: 1; }
    QuizScreen.-tall #step { padding-top: 1; }
    QuizScreen #standing { height: 1; max-width: 100; padding: 0 1; }
    """

    def __init__(self, attempt: QuizAttempt) -> None:
        super().__init__()
        self.attempt, self._standing = attempt, Page(self._draw_standing, id="standing")
        self._was_over = attempt.is_over
        waiting = (n for n, question in enumerate(attempt.questions) if not question.is_answered)
        self._position = 0 if attempt.is_over else next(waiting, 0)

    @property
    def answering(self) -> QuizQuestion:
        return self.attempt.questions[self._position]

    def compose_body(self) -> ComposeResult:
        yield self._page
        yield self._standing

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._tick)

    def crumbs(self) -> list[str]:
        return [quiz_name(self.attempt.quiz)]

    def keys(self) -> list[Key]:
        answers = _("Answer, and go on. You can change an answer until the quiz closes.")
        leaves = _("Leave. Your answers are saved as you go, and f12 brings you back.")
        return [
            *self.answer_keys(answers),
            Key({"tab,right": 1}, self.action_turn, _("next")),
            Key({"shift+tab,left": -1}, self.action_turn, _("previous")),
            self.back_key()._replace(help=leaves),
            self.app.shared_keys().help,
        ]

    def lay_out(self, size: Size) -> StepLayout:
        title = _("Problem {number}").format(number=self._position + 1)
        if self.attempt.is_over:  # Until then, its name might tell which formula to use.
            title += f": {self.answering.concept.name}"
        marks = Text.assemble(*map(self._mark, self.attempt.questions))
        marks.append(f" {self._position + 1}/{len(self.attempt.questions)}", theme.MUTED)
        heading = typeset.spread(Text(title, theme.ACCENT + theme.BOLD), marks, size.width)
        return lay_out(self.answering, heading, size)

    def action_proceed(self) -> None:
        question = self.answering
        if self.attempt.is_over:
            self.action_read_on()
        elif question.is_choosing and question.order[question.pointer] != question.chosen:
            super().action_proceed()
        else:
            self.action_turn(1)

    def action_turn(self, by: int) -> None:
        if self._position + by in range(len(self.attempt.questions)):
            self._position += by
            self.redraw()
            self._page.reveal(0, 0)
        elif by > 0 and not self.attempt.is_over:
            notice = _("Answered and saved: {count} of {total}. Marks come when the quiz closes.")
            count, total = len(self.attempt.paper.points), len(self.attempt.questions)
            if not self.attempt.trouble:
                self.app.clear_notifications()
                self.notify(notice.format(count=count, total=total), timeout=4)

    def _take_number(self, text: str) -> None:
        if not self.attempt.is_over:
            self.answering.typed = text
            self.answering.submit()
            super()._take_number(text)

    def _tick(self) -> None:
        self.attempt.refresh()
        if self.attempt.is_over != self._was_over:
            self._was_over = True
            self.redraw()
        elif not self._was_over:
            self._standing.redraw()

    def _mark(self, question: QuizQuestion) -> Text:
        if not question.is_answered:
            return Text("○", theme.FAINT)
        if not self.attempt.is_over:
            return Text("●", theme.ACCENT)
        return Text("✓", theme.ACCENT) if question.is_right else Text("✗", theme.WRONG)

    def _draw_standing(self, size: Size) -> list[Strip]:
        attempt, question, left = self.attempt, self.answering.question, Text()
        if attempt.trouble:
            warning = _("Your answers are not being saved: {cause}.").format(cause=attempt.trouble)
            left = Text(warning, theme.WRONG + theme.BOLD)
        elif attempt.is_over:
            score = _("The quiz has closed. You have {right} of {total} right.")
            left = Text(score.format(right=attempt.paper.score, total=len(attempt.quiz.drills)))
        elif question and question.is_numeric:
            left = Text(
                _("Keep at least two significant digits and one decimal."),
                theme.MUTED,
            )
        style = theme.WRONG if attempt.quiz.seconds_left <= _LAST_SECONDS else theme.MUTED
        right = Text("" if attempt.is_over else time_left(attempt.quiz), style)
        return [typeset.spread(left, right, size.width)]
