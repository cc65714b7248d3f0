"""The view for the wall: a question and its votes, or how an exercise is going. It has no names."""

from functools import partial

from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.workshop.ballot import Ballot
from classroom.workshop.tallies import exercise_tally, question_tallies
from classroom.workshop.votes import Vote, close_vote, open_round
from coursekit.course.exercise import Exercise
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.render.wording import place_name
from tui.screens.subscreen import Subscreen
from tui.screens.workshop.host import BoardHost
from tui.screens.workshop.projector_bars import exercise_lines, question_lines
from tui.terminal.keys import Key
from tui.widgets.reader import Reader, scroll_keys
from tui.widgets.step import lay_out


class ProjectorScreen(Subscreen):
    AUTO_FOCUS = "Reader"
    DEFAULT_CSS = """
    ProjectorScreen Reader { padding-left: 1; }
    ProjectorScreen.-tall Reader { padding: 1 2 0 3; }
    """

    def __init__(self, host: BoardHost, subject: Vote | Exercise) -> None:
        super().__init__()
        self._host, self._page = host, Reader(self._draw, scrolls=True)
        self._shows_bars = True
        self.show(subject)

    def show(self, subject: Vote | Exercise) -> None:
        self._subject = subject
        self._answer: int | None = None
        self._shows_step = False

    def compose_body(self) -> ComposeResult:
        yield self._page

    def crumbs(self) -> list[str]:
        subject = self._subject
        address = subject.id if isinstance(subject, Exercise) else subject.address
        return [place_name(address) if address else _("Poll")]

    def keys(self) -> list[Key]:
        other = Key("p", self._host.action_project, _("other"), _("Project something else."))
        own = self._question_keys(self._subject) if isinstance(self._subject, Vote) else []
        scroll, *scrolling = scroll_keys(self._page)
        is_long = len(self._page.lines) > self._page.room.height
        return [*own, scroll.in_bar_if(is_long), *scrolling, other, self.back_key()]

    def _question_keys(self, subject: Vote) -> list[Key]:
        last = Vote.of(self._host.room)
        has_voted = last.subject == subject
        asks = _("Ask the room to vote. Nobody is told whether they are right.")
        keys = [
            Key("v", partial(self._ask, subject), _("vote again") if has_voted else _("vote"), asks)
        ]
        if question := subject.question if subject.address else None:
            right = [option.correct for option in question.options].index(True)
            label = _("show answer") if self._answer is None else _("hide answer")
            reveals = _("Show the answer, which ends the vote, or hide it again.")
            keys.append(Key("enter", partial(self._reveal, right), label, reveals))
        else:
            ends = Key("enter", self._end_vote, _("end vote"), _("Take no more votes."))
            letters = {"abcde"[n]: n for n in subject.order}
            marks = _("Mark that option as the answer, which ends the vote.")
            keys.append(ends.in_bar_if(has_voted and last.is_open))
            keys.append(Key(letters, self._reveal, _("mark"), marks))
        if len(subject.blocks) > 1:
            turns = _("The step as the lesson has it, or the bars.")
            keys.append(Key("tab", self._turn, _("bars") if self._shows_step else _("step"), turns))
        hides = _("Hide the bars, so that they sway nobody, or show them.")
        label = _("hide bars") if self._shows_bars else _("show bars")
        return [*keys, Key("h", self._toggle_bars, label, hides).in_bar_if(not self._shows_step)]

    def _ask(self, subject: Vote) -> None:
        self._answer = None
        self._host.change(partial(open_round, self._host.room, subject))

    def _reveal(self, option: int) -> None:
        self._answer, self._shows_step = None if self._answer == option else option, False
        self._shows_bars = True
        self._end_vote()

    def _end_vote(self) -> None:
        self._host.change(partial(close_vote, self._host.room))

    def _turn(self) -> None:
        self._shows_step = not self._shows_step
        self.redraw()

    def _toggle_bars(self) -> None:
        self._shows_bars = not self._shows_bars
        self.redraw()

    def _draw(self, size: Size) -> list[Strip]:
        subject, overview = self._subject, self._host.overview
        if isinstance(subject, Exercise):
            return exercise_lines(subject.title, exercise_tally(overview, subject), size)
        if (question := subject.question) is None:
            return typeset.plain(_("This step has no question."), size.width)
        if self._shows_step:
            lines = lay_out(_Unmarked(subject, lambda answer: None), typeset.BLANK, size)
            return lines.lines[2 : lines.number.start or None]
        vote = Vote.of(overview.room)
        call = (
            _("To vote, press f12 and then enter.")
            if vote.subject == subject and vote.is_open
            else ""
        )
        status = typeset.plain(call, size.width, theme.ACCENT) or [typeset.BLANK]
        return status + question_lines(
            question,
            subject.order,
            question_tallies(overview, subject)[-2:],
            self._answer,
            Size(size.width, size.height - 1),
            shows_bars=self._shows_bars,
        )


class _Unmarked(Ballot):
    """With no pointer, which the room would take for a hint."""

    pointer = -1
