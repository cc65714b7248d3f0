"""The exercise's solution beside the learner's own."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size
from textual.strip import Strip

from coursekit.authoring.markup import Code
from coursekit.course.exercise import Exercise
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.screens.subscreen import Subscreen
from tui.terminal.keys import Key
from tui.widgets.listing import listing
from tui.widgets.reader import Reader


class SolutionScreen(Subscreen):
    AUTO_FOCUS = "#reference"
    DEFAULT_CSS = """
    SolutionScreen Reader { width: 1fr; height: 1fr; padding-left: 1; border-top: solid $panel; }
    SolutionScreen Reader:focus { border-top: solid $accent; }
    SolutionScreen.-narrow Reader:focus { height: 2fr; }
    SolutionScreen.-narrow #reference:focus { height: auto; max-height: 90%; }
    SolutionScreen.-wide Container { layout: horizontal; }
    SolutionScreen.-wide Reader:focus { min-width: 80; }
    """

    def __init__(self, exercise: Exercise, answer: str) -> None:
        super().__init__()
        self._exercise = exercise
        self._answer = answer

    def compose_body(self) -> ComposeResult:
        with Container():
            yield Reader(self._draw_reference, id="reference", scrolls=True)
            yield Reader(self._draw_answer, scrolls=True)

    def crumbs(self) -> list[str]:
        return [self._exercise.title, _("Solution")]

    def keys(self) -> list[Key]:
        return [
            Key("tab,shift+tab,left,right", self.focus_next, _("the other pane")),
            *super().keys(),
        ]

    def _draw_reference(self, size: Size) -> list[Strip]:
        heading = typeset.plain(_("One way to write it"), size.width, theme.ACCENT + theme.BOLD)
        why = typeset.markdown(self._exercise.text.why, size.width)
        code = typeset.block(Code(self._exercise.text.solution.rstrip()), size.width)
        return typeset.stack([heading + why, code])

    def _draw_answer(self, size: Size) -> list[Strip]:
        heading = typeset.plain(_("Your code"), size.width, theme.ACCENT + theme.BOLD)
        return heading + listing(self._answer, size.width)
