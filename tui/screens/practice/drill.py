"""One problem after another, set and answered as a lesson's questions are."""

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.practice.placement import Placement, placement_concepts
from classroom.practice.session import PracticeSession, Review, Trial
from coursekit.authoring import numeric
from coursekit.course.concepts import Concept
from coursekit.course.contents import course
from coursekit.i18n import _
from tui.render import practice_wording as wording
from tui.render import theme, typeset
from tui.render.wording import lesson_name
from tui.screens.practice.results import results_of
from tui.screens.question import QuestionScreen
from tui.terminal.keys import Key
from tui.widgets.page import Page
from tui.widgets.step import StepLayout, lay_out


class DrillScreen(QuestionScreen):
    DEFAULT_CSS = """
    DrillScreen { align-horizontal: center; }
    DrillScreen #step { height: 1fr; max-width: 100; padding: 0 0 0 1; }
    DrillScreen.-tall #step { padding-top: 1; }
    DrillScreen #pointer { height: 1; max-width: 100; padding: 0 1; }
    """

    def __init__(self, session: PracticeSession) -> None:
        super().__init__()
        self.session = session

    @property
    def answering(self) -> Trial:
        return self.session.trial

    def compose_body(self) -> ComposeResult:
        yield self._page
        yield Page(self._draw_pointer, id="pointer")

    def crumbs(self) -> list[str]:
        mode = wording.mode_name(self.session.mode)
        return [mode] if self.session.hides_concept else [mode, lesson_name(self.answering.lesson)]

    def keys(self) -> list[Key]:
        onward = _("next") if self.answering.tried else _("skip")
        answers = _(
            "Answer. Only your first answer counts. After a miss, try again, or press "
            "enter alone for the worked solution."
        )
        numbers = _(
            "All the same answer. A decimal comma works too. When you round, keep at least "
            "two significant digits and one decimal."
        )
        skips = _("Next problem. Skipping one changes nothing in your review queue.")
        return [
            *self.answer_keys(answers),
            Key.note("0.67 2/3 67%", numbers),
            self.next_key(_("I don't know") if self._is_being_tested else onward, skips),
            Key("left", self.action_lead_up),
            self._lesson_key().in_bar_if(not self._is_being_tested),
            Key(
                "escape,q",
                self.action_back,
                _("stop"),
                _("Stop. Your answers are saved as you go."),
            ),
            self.app.shared_keys().help,
        ]

    def _lesson_key(self) -> Key:
        reads = _("Read the step that teaches this, and come back.")
        return Key("f1,ctrl+t,l", self.action_lesson, _("lesson"), reads)

    def action_turn(self, by: int) -> None:
        if self is not self.app.screen:  # A second key may already be on its way.
            return
        trial = self.answering
        if numeric.is_number(trial.typed) and not (trial.tried or trial.near_miss):
            trial.submit()  # It was meant as the answer, and must not be lost.
            self._show_answer()
        elif self.session.advance():
            self.redraw()
            self._page.reveal(0, 0)
        else:
            self.app.switch_screen(results_of(self.session))

    def action_read_on(self) -> None:
        """A stray space must not skip a problem."""
        if self.answering.tried or self._page.has_more_below:
            super().action_read_on()

    def action_lead_up(self) -> None:
        if self.answering.has_lead_up:
            self.action_lesson()

    def action_lesson(self) -> None:
        if not self._is_being_tested:
            self.app.look_at(course()[self.answering.lesson.id], self.answering.step_to_read)

    def action_back(self) -> None:
        self.app.close(self)

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.page.id == "pointer" and not event.dragged:
            self.action_lesson()

    def lay_out(self, size: Size) -> StepLayout:
        name = self.answering.card.name
        if self.session.hides_concept:
            name = _("Problem {number}").format(number=len(self.session.asked))
        title = Text.assemble((name, theme.ACCENT + theme.BOLD))
        if self.answering.has_lead_up:  # It may speak of a clinic or a meadow met long ago.
            title.append("  ← ", theme.ACCENT).append(_("what came before"), theme.MUTED)
        heading = typeset.spread(title, Text(self._tally(), theme.MUTED), size.width)
        return lay_out(self.answering, heading, size)

    @property
    def _is_being_tested(self) -> bool:
        return isinstance(self.session, Placement) and not self.answering.tried

    def _tally(self) -> str:
        session = self.session
        if isinstance(session, Placement):
            place = _("Question {number} of up to {total}")
            return place.format(number=len(session.asked), total=len(placement_concepts()))
        if isinstance(session, Review):
            return wording.to_review(session.left)
        score = _("{right} of {total} right")
        return (
            score.format(right=session.right, total=len(session.results)) if session.results else ""
        )

    def _draw_pointer(self, size: Size) -> list[Strip]:
        if self._is_being_tested:
            advice = _("Paper and a calculator are welcome. If this is new to you, press →.")
            return typeset.plain(advice, size.width, theme.MUTED)
        trial = self.answering
        step = _("Step {number}: {title}").format(
            number=trial.step_to_read + 1, title=trial.lesson.steps[trial.step_to_read].title
        )
        if trial.has_lead_up:  # That step only sets the scene, so its title could mislead.
            step = _("Look back at the lesson")
        if self.session.hides_concept:
            step = _("Stuck? Read the step that teaches this")
        left = Text.assemble((f"{self._lesson_key().name()} ", theme.ACCENT), (step, theme.MUTED))
        return [typeset.spread(left, self._standing(), size.width)]

    def _standing(self) -> Text:
        """What the answer did to the card."""
        card, memory = self.answering.card, self.session.memory
        wait = memory.wait(card)
        if not self.answering.tried or wait is None or isinstance(self.session, Placement):
            return Text()
        note = _("review {when}").format(when=wording.when(wait)) if wait else _("to review")
        mark = wording.mastery_mark(memory.mastery(card)) if isinstance(card, Concept) else ""
        return Text.assemble(mark, (f" {note}", theme.MUTED))
