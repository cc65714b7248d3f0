"""The ways into practice, for the course map, the practice menu and the palette."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from classroom.practice.memory import Mode
from coursekit.course.concepts import Concept
from tui.screens.base import Command
from tui.screens.practice.wording import mode_name, mode_summary

if TYPE_CHECKING:
    from tui.app.course_app import ClasificaApp


# The screens are imported on use, so that the course map starts without them.
def open_mode(app: "ClasificaApp", mode: Mode) -> None:
    """Practice opens its menu. The other two begin at once."""
    from tui.screens.practice.menu import PracticeMenu

    if mode is Mode.PRACTICE:
        app.push_screen(PracticeMenu())
    else:
        begin(app, mode)


def begin(app: "ClasificaApp", mode: Mode, concepts: Sequence[Concept] = ()) -> None:
    from classroom.practice.placement import Placement
    from classroom.practice.session import Practice, Review
    from tui.screens.practice.drill import DrillScreen
    from tui.screens.practice.results import results_of

    app.learner.record.refresh()
    sitting = (
        Practice(app.learner, concepts)
        if mode is Mode.PRACTICE
        else (Review if mode is Mode.REVIEW else Placement)(app.learner)
    )
    app.push_screen(DrillScreen(sitting) if sitting.advance() else results_of(sitting))


def practice_commands(app: "ClasificaApp") -> list[Command]:
    return [
        Command(mode_name(mode), mode_summary(mode), partial(open_mode, app, mode)) for mode in Mode
    ]
