"""Where a learner votes on the question that is on the projector."""

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size

from classroom.workshop.ballot import Ballot
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.screens.question import QuestionScreen
from tui.screens.subscreen import Subscreen
from tui.terminal.keys import Key
from tui.widgets.step import StepLayout, lay_out


class BallotScreen(Subscreen, QuestionScreen):
    DEFAULT_CSS = """
    BallotScreen { align-horizontal: center; }
    BallotScreen #banner { display: none; }
    BallotScreen #step { max-width: 100; padding-left: 1; }
    """

    def __init__(self, ballot: Ballot) -> None:
        super().__init__()
        self.ballot = ballot

    @property
    def answering(self) -> Ballot:
        return self.ballot

    def compose_body(self) -> ComposeResult:
        yield self._page

    def crumbs(self) -> list[str]:
        return [_("Vote {number}").format(number=len(self.ballot.vote.rounds))]

    def keys(self) -> list[Key]:
        return [*self.answer_keys(_("Send your vote.")), self.back_key()]

    def lay_out(self, size: Size) -> StepLayout:
        heading = Text(_("The projector shows how many chose each answer, with no names."))
        heading.style = theme.MUTED
        return lay_out(self.ballot, typeset.spread(heading, Text(), size.width), size)

    def language_changed(self) -> None:
        self.ballot.read_again()
        super().language_changed()

    def action_turn(self, by: int) -> None:
        """A ballot has one page."""
