"""How a review or a placement ended, and where to go from there."""

from functools import partial

from rich.text import Text

from classroom.practice.memory import Mode
from classroom.practice.placement import Placement
from classroom.practice.session import PracticeSession
from coursekit.course.concepts import Card, all_lessons
from coursekit.course.contents import Lesson, course
from coursekit.i18n import _, ngettext
from tui.render import practice_wording as wording
from tui.render import theme
from tui.render.wording import lesson_name
from tui.screens.practice.base import PracticeListScreen
from tui.widgets.choice_list import Row


def results_of(session: PracticeSession) -> PracticeListScreen:
    return PlacementResults(session) if isinstance(session, Placement) else ReviewResults(session)


class ReviewResults(PracticeListScreen):
    def __init__(self, session: PracticeSession) -> None:
        super().__init__()
        self._session = session

    def crumbs(self) -> list[str]:
        return [wording.mode_name(Mode.REVIEW)]

    def lead(self) -> str:
        session, memory = self._session, self._session.memory
        parts = [_("**That is all for now.**") if session.asked else _("**Nothing is due.**")]
        if session.results:
            score = _("Right at the first try: {right} of {total}.")
            parts.append(score.format(right=session.right, total=len(session.results)))
        if memory.due:
            parts.append(
                _("What you skipped or missed twice stays in the queue. Rereading it may help.")
            )
        elif wait := memory.shortest_wait:
            parts.append(_("Your next review is {when}.").format(when=wording.when(wait)))
        else:
            parts.append(
                _(
                    "The problems that you practise, the questions that you miss and the "
                    "mistakes in your exercises come back here, each before you would forget it."
                )
            )
        return "\n\n".join(parts)

    def rows(self) -> list[Row]:
        due = self._session.memory.due
        return [
            Row(Text(_("Go back")), self.action_back),
            Row(Text(_("Mix the lessons that I have begun")), self._practise),
            *(self._rereading(card, is_apart=card is due[0]) for card in due),
        ]

    def _rereading(self, card: Card, is_apart: bool) -> Row:
        lesson = card.lesson
        where = _("lesson {number}").format(number=lesson.number)
        return Row(
            Text(_("Reread: {name}").format(name=card.name)),
            partial(self.app.look_at, course()[lesson.id], lesson.position_of(card.step)),
            Text(_("primer") if lesson.is_primer else where, theme.MUTED),
            is_apart=is_apart,
        )

    def _practise(self) -> None:
        self.action_back()
        self.app.begin_practice(Mode.PRACTICE)


class PlacementResults(PracticeListScreen):
    def __init__(self, placement: Placement) -> None:
        super().__init__()
        self._placement = placement
        to_read = placement.primers_to_read
        self._lessons = to_read + [lesson for lesson in all_lessons() if lesson not in to_read]

    def on_mount(self) -> None:
        first = [*self._placement.primers_to_read, self._placement.suggestion][0]
        self.choices.select(self._lessons.index(first))

    def crumbs(self) -> list[str]:
        return [wording.mode_name(Mode.PLACEMENT)]

    def lead(self) -> str:
        placement, lesson = self._placement, self._placement.suggestion
        advice = _("You got {right} of {total}. **Start with lesson {number}, {title}**")
        caveat = _("One question for a lesson is only a hint. Nothing is locked.")
        if placement.slip:
            caveat = _("Your miss in lesson {slip} may be just a slip. Nothing is locked.")
        elif all(placement.known.values()):
            caveat = _("Or open one of the lessons that were not asked about. Nothing is locked.")
        primers = [primer.title for primer in placement.primers_to_read]
        reading = ngettext(
            "This primer will help, now or where the course offers it: **{primers}**.",
            "These primers will help, now or where the course offers them: **{primers}**.",
            len(primers),
        )
        return "\n\n".join([advice, reading, caveat] if primers else [advice, caveat]).format(
            primers=", ".join(primers),
            slip=placement.slip.number if placement.slip else "",
            right=placement.right,
            total=len(placement.asked),
            number=lesson.number,
            title=lesson.title,
        )

    def rows(self) -> list[Row]:
        return [self._row(lesson) for lesson in self._lessons]

    def _row(self, lesson: Lesson) -> Row:
        mark, style, note = {
            True: ("✓", theme.ACCENT, _("you knew this")),
            False: ("○", theme.TEXT, _("to learn")),
            None: (" ", theme.MUTED, _("not asked")),
        }[self._placement.known.get(lesson)]
        if lesson is self._placement.slip:
            note = _("worth a look")
        elif lesson in self._placement.primers_to_read:
            note = _("to read")
        name = lesson_name(lesson) if lesson.is_primer else lesson.title
        is_start = lesson is self._placement.suggestion
        return Row(
            Text.assemble((mark, style), f" {lesson.numeral:>2} {name}"),
            partial(self.app.open, course()[lesson.id]),
            Text(_("start here"), theme.ACCENT) if is_start else Text(note, theme.MUTED),
        )
