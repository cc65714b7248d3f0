"""Where the instructor sets a quiz, and follows it. Neither screen shows a name."""

from functools import partial

from rich.text import Text

from classroom.workshop import limits
from classroom.workshop.quiz import Paper, Quiz, close_quiz, extend_quiz, set_quiz
from coursekit.course.concepts import all_lessons, concepts, concepts_of
from coursekit.i18n import _, ngettext
from tui.render import theme
from tui.render.wording import lesson_name
from tui.screens.practice.base import PracticeListScreen
from tui.screens.workshop.host import BoardHost
from tui.screens.workshop.quiz import quiz_name, time_left
from tui.terminal.keys import Key
from tui.widgets.choice_list import Row

_USUAL_MINUTES = 10
_MORE_MINUTES = 2


class QuizSetup(PracticeListScreen):
    def __init__(self, host: BoardHost) -> None:
        super().__init__()
        self._host, self._minutes = host, _USUAL_MINUTES
        self._chosen: set[str] = set()

    def crumbs(self) -> list[str]:
        return [_("Set a quiz")]

    def corner(self) -> Text:
        """It stays in view while the list scrolls."""
        count = len(self._chosen)
        problems = ngettext("{count} problem", "{count} problems", count).format(count=count)
        return Text(f"{problems}, {self._minutes} min", theme.ACCENT + theme.BOLD)

    def keys(self) -> list[Key]:
        times = _("Change the minutes. With shift, ten at a time.")
        return [
            *self.choices.keys(_("tick"), _("Add a drill or a whole lesson's, or take it out.")),
            Key("space", self.choices.choose),
            Key({"left": -1, "right": 1}, self.action_adjust, _("minutes"), times),
            Key({"shift+left": -10, "shift+right": 10}, self.action_adjust),
            Key("s", self.action_start, _("start"), _("Open the quiz for everyone, now.")),
            self.back_key(_("cancel")),
            self.app.shared_keys().help,
        ]

    def lead(self) -> str:
        return _("Each drill that you tick is one problem, with other numbers for each learner.")

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        for lesson in all_lessons():
            if own := concepts_of(lesson):
                tick_all = partial(self._toggle, {concept.id for concept in own})
                title = Text(lesson_name(lesson), theme.BOLD)
                rows.append(Row(title, tick_all, is_apart=bool(rows)))
            for concept in own:
                mark = ("●", theme.ACCENT) if concept.id in self._chosen else ("○", theme.MUTED)
                name = Text.assemble("  ", mark, f" {concept.name}")
                rows.append(Row(name, partial(self._toggle, {concept.id})))
        return rows

    def action_adjust(self, minutes: int) -> None:
        self._minutes = min(max(self._minutes + minutes, 1), limits.QUIZ_MINUTES)
        self.redraw_title()

    def action_start(self) -> None:
        if not self._chosen:
            self.app.warn(_("First tick a drill, with enter."))
        elif self is self.app.screen:
            drills = [id for id in concepts() if id in self._chosen]
            self._host.change(partial(set_quiz, self._host.room, drills, self._minutes))
            if Quiz.latest(self._host.room).is_open:
                self.app.switch_screen(QuizWatch(self._host))

    def _toggle(self, ids: set[str]) -> None:
        self._chosen = self._chosen - ids if ids <= self._chosen else self._chosen | ids
        self.redraw()


class QuizWatch(PracticeListScreen):
    """The latest quiz."""

    def __init__(self, host: BoardHost) -> None:
        super().__init__()
        self._host, self._quiz = host, Quiz.latest(host.room)

    def redraw(self) -> None:
        self._quiz = Quiz.latest(self._host.room)
        super().redraw()

    def crumbs(self) -> list[str]:
        return [quiz_name(self._quiz)]

    def keys(self) -> list[Key]:
        return [*self.choices.keys(_("do it")), self.back_key(_("back"))]

    def lead(self) -> str:
        quiz, homes = self._quiz, [person.work.home for person in self._host.overview.people]
        papers = [paper for home in homes if (paper := Paper.of(home, quiz)).is_begun]
        if quiz.is_open:
            finished = sum(len(paper.points) == len(quiz.drills) for paper in papers)
            counts = _("Begun: {begun}. Answered everything: {finished}.")
            return f"**{time_left(quiz)}.** {counts.format(begun=len(papers), finished=finished)}"
        closed = _("Closed. Taken by: {count}. `clasifica report` has each score.")
        lines = [closed.format(count=len(papers)), ""]
        for drill in filter(concepts().get, quiz.drills):
            right = sum(paper.points.get(drill, 0) for paper in papers)
            score = _("{right} of {total} right").format(right=right, total=len(papers))
            lines.append(f"- {concepts()[drill].name}: {score}")
        return "\n".join(lines)

    def rows(self) -> list[Row]:
        room, change = self._host.room, self._host.change
        if not self._quiz.is_open:
            return [Row(Text(_("Set another quiz")), self._set_another)]
        more = _("Add {count} minutes").format(count=_MORE_MINUTES)
        return [
            Row(Text(more), partial(change, partial(extend_quiz, room, _MORE_MINUTES))),
            Row(Text(_("Close it now")), partial(change, partial(close_quiz, room))),
        ]

    def _set_another(self) -> None:
        self.app.switch_screen(QuizSetup(self._host))
