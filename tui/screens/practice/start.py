"""The first screen of a session of practice, review or placement."""

from collections.abc import Sequence

from classroom.learner.learner import Learner
from classroom.practice.memory import Mode
from classroom.practice.placement import Placement
from classroom.practice.session import Practice, PracticeSession, Review
from coursekit.course.concepts import Concept
from tui.screens.base import CourseScreen
from tui.screens.practice.drill import DrillScreen
from tui.screens.practice.results import results_of


def first_screen(learner: Learner, mode: Mode, concepts: Sequence[Concept]) -> CourseScreen:
    learner.record.refresh()
    session: PracticeSession
    if mode is Mode.PRACTICE:
        session = Practice(learner, concepts)
    elif mode is Mode.REVIEW:
        session = Review(learner)
    else:
        session = Placement(learner)
    return DrillScreen(session) if session.advance() else results_of(session)
