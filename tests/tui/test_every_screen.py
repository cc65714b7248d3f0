"""No screen escapes the random input, or the rules for keys."""

import importlib
import pkgutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
from textual._xterm_parser import XTermParser

import tui.screens
from classroom.learner.learner import Learner
from classroom.workshop.participant import Participant
from classroom.workshop.room import Room
from coursekit.course.contents import course
from tests.support.keys import check_table
from tests.support.stress import ROOM_ROUTES, ROUTES, add_work, room_in, steps_of
from tests.tui.conftest import Session
from tui.app.board_app import BoardApp
from tui.app.course_app import ClasificaApp
from tui.app.participant_app import ParticipantApp
from tui.screens.base import CourseScreen

NEVER_SHOWN = {
    *("ItemScreen", "EditorScreen", "CodeScreen", "BaseLabScreen"),
    *("QuestionScreen", "Subscreen", "PracticeListScreen"),
}
# The route by which `benchmarks.stress` reaches each screen.
ROUTE_TO = {
    "WelcomeScreen": "welcome",
    "MapScreen": "map",
    "LessonScreen": "roc",
    "LabScreen": "roc-lab",
    "ExerciseScreen": "brier",
    "ExampleScreen": "example",
    "SolutionScreen": "solution",
    "PictureScreen": "picture",
    "DebuggerScreen": "debugger",
    "VersionsScreen": "versions",
    "OwnDataScreen": "column",
    "OwnLabScreen": "own lab",
    "PracticeMenu": "practice",
    "DrillScreen": "placement",
    "ReviewResults": "review results",
    "PlacementResults": "placement results",
    "Palette": "palette",
    "Menu": "reset",
    "HelpScreen": "help",
    "DocumentScreen": "glossary",
    "BoardScreen": "board",
    "PersonScreen": "person",
    "PasswordScreen": "password",
    "AnnounceScreen": "announcement",
    "MessageScreen": "message",
    "InviteScreen": "invitation",
    "ProjectMenu": "projector menu",
    "ProjectorScreen": "projector",
    "PollScreen": "poll",
    "QuizSetup": "quiz setup",
    "QuizWatch": "quiz scores",
    "RoomScreen": "seat",
    "BallotScreen": "ballot",
    "QuizScreen": "quiz",
}


def descendants(parent):
    return {kind for child in parent.__subclasses__() for kind in (child, *descendants(child))}


def test_every_screen_has_a_route():
    for module in pkgutil.walk_packages(tui.screens.__path__, "tui.screens."):
        importlib.import_module(module.name)
    ours = [kind for kind in descendants(CourseScreen) if kind.__module__.startswith("tui.")]
    assert {kind.__name__ for kind in ours} == NEVER_SHOWN | set(ROUTE_TO)


@pytest.fixture
def app(screen, home, sandbox, monkeypatch):
    route = ROUTE_TO[screen]
    add_work(home, 0)
    monkeypatch.chdir(home)
    if route in ROUTES:
        item = course().get(ROUTES[route][0])
        with closing(Learner(home)) as learner:
            yield ClasificaApp(learner, sandbox, item, ask_language=item is None)
        return
    if sys.platform != "linux":
        pytest.skip("rooms need Linux")
    room = Room.open(Path(room_in(home / "room", route, 0)))
    is_board = ROOM_ROUTES[route][0] == "board"
    with closing(Learner(home if is_board else room.home_of("Ana"))) as learner:
        if is_board:
            yield BoardApp(room, learner, sandbox)
        else:
            yield ParticipantApp(Participant(room, learner, ""), sandbox)


@pytest.mark.parametrize("screen", ROUTE_TO)
async def test_the_route_arrives_and_the_keys_there_are_sound(app, screen):
    async with app.run_test() as pilot:
        session = Session(pilot)
        for wanted, keys in steps_of(ROUTE_TO[screen]):
            await session.expect(wanted.strip())
            check_table(app)
            await session.press(*(event.key for event in XTermParser().feed(keys) if keys))
        await session.until(lambda: type(app.screen).__name__ == screen)
        check_table(app)
