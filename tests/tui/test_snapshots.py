"""Every kind of screen, as text. After a change that is meant: pytest --update-snapshots."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from classroom.learner.learner import Learner
from classroom.workshop import quiz, votes
from classroom.workshop.accounts import Account
from classroom.workshop.participant import Participant
from classroom.workshop.room import Room
from coursekit.course.concepts import concepts
from coursekit.i18n import set_language
from tests.support.keys import check_table
from tests.tui.conftest import Session
from tui.app.board_app import BoardApp
from tui.app.participant_app import ParticipantApp

FOLDER = Path(__file__).with_name("snapshots")
WRONG_BRIER = (
    "import numpy as np\n\ndef brier_score(y_true, p):\n    return np.sum((p - y_true) ** 2)\n"
)
LOOPED_BRIER = """\
def brier_score(y_true, p):
    total = 0
    for outcome, forecast in zip(y_true, p):
        total += (forecast - outcome) ** 2
    return total / len(p)
"""

# The item to open, then keys. A tuple is text that must appear first, in English and in Spanish.
SCREENS = {
    "map": (None, [("Mastery", "Dominio")]),
    "primers": (None, [("Mastery", "Dominio"), "f9"]),
    "primer": ("arrays", ["right"] * 8),
    "help": (None, ["question_mark"]),
    "palette": (None, ["ctrl+p"]),
    "search": (None, ["ctrl+p", *"roc"]),
    "glossary": (None, ["ctrl+p", *"glos", "enter"]),
    "formulas": (None, ["ctrl+p", *"rmula", "enter"]),
    "practice": (None, ["p"]),
    "drill": (None, ["p", "enter"]),
    "placement": (None, ["t"]),
    "lesson": ("naive-bayes", []),
    "question": ("intro", ["right", "right", "c"]),
    "formula": ("naive-bayes", ["right"] * 3),
    "control": ("roc", ["down", ("0.45", "0.45")]),
    "lab-hint": ("threshold-lab", ["a", "f2"]),
    "lab": ("roc-lab", ["right"]),
    "text-lab": ("text-lab", []),
    "exercise": ("brier", []),
    "task": ("logistic-gradient", ["f1"]),
    "hint": ("brier", ["f2"]),
    "verdict": ("brier", [WRONG_BRIER, "ctrl+r", ("expected", "esperado")]),
    "debugger": (
        "brier",
        [LOOPED_BRIER, "f10", ("step 1/", "paso 1/"), *["right"] * 4, ("✓", "✓")],
    ),
    "prompt": ("brier", [LOOPED_BRIER, "f10", "enter", *"p", "enter", ("array(", "array(")]),
    "picture": ("brier", [WRONG_BRIER, "f3", ("×", "×")]),
    "solution": ("brier", ["f2"] * 5),
    "own-data": ("capstone", []),
    "report": ("capstone", ["enter", ("malignant", "malign")]),
    "columns": ("capstone", ["enter", ("malignant", "malign"), "c", ("examples", "ejemplos")]),
    "column": (
        "capstone",
        ["enter", ("malignant", "malign"), "c", ("examples", "ejemplos"), "down", "enter"],
    ),
}


@pytest.fixture(params=[("en", (80, 24)), ("es", (140, 45))], ids=["en", "es"])
def setting(request, tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    for module in ("session", "placement"):
        monkeypatch.setattr(f"classroom.practice.{module}.Random", lambda: Random(0), raising=False)
    set_language(request.param[0])
    return request.param


@pytest.fixture
def compare(request, setting, tmp_path):
    async def compared(session, name):
        def shown():
            # A line that names the test's folder differs from run to run.
            lines = session.text.splitlines()
            return "".join(f"{line.rstrip()}\n" for line in lines if "pytest-" not in line)

        path = FOLDER / f"{name}.{setting[0]}.txt"
        if request.config.getoption("--update-snapshots"):
            await session.pilot.pause(0.5)
            path.write_text(shown(), "utf-8")
        stored = path.read_text("utf-8")
        for _ in range(100):
            if shown() == stored:
                break
            await session.pilot.pause(0.05)
        assert shown() == stored
        check_table(session.app)

    return compared


async def walk(session, steps, language="en"):
    for step in steps:
        if isinstance(step, tuple):
            await session.expect(step[language == "es"])
        elif "\n" in step:
            await session.paste_over_all(step)
        else:
            await session.press(step)


@pytest.mark.parametrize("name", SCREENS)
async def test_a_screen_of_the_course(start, setting, compare, name):
    language, size = setting
    item, steps = SCREENS[name]
    async with start(item, size) as session:
        await walk(session, steps, language)
        await compare(session, name)


async def test_the_welcome(start, setting, compare):
    async with start(size=setting[1], ask_language=True) as session:
        await compare(session, "welcome")


async def test_earlier_versions(start, setting, compare, learner):
    kept = learner.answer_file("brier").parent / "kept"
    kept.mkdir()
    for name in ("brier-{}Z-passed", "brier-{}Z-deleted", "sigmoid-{}Z-conflict"):
        moment = datetime(2027, 1, 2, 9, len(name)).astimezone(UTC)
        (kept / f"{name.format(f'{moment:%Y%m%d-%H%M%S-%f}')}.py").write_text(WRONG_BRIER)
    async with start("brier", setting[1]) as session:
        await session.press("ctrl+p", *"versi", "enter")
        await compare(session, "versions")


@pytest.fixture
def room(tmp_path):
    folder = tmp_path / "room"
    (folder / "learners").mkdir(parents=True)
    (folder / "room.json").write_text('{"format": 1, "code": "x"}')
    room = Room.open(folder)
    Account(room.home_of("Ana")).create("Ana", "secret")
    return room


async def test_the_board(room, learner, sandbox, setting, compare):
    async with BoardApp(room, learner, sandbox).run_test(size=setting[1]) as pilot:
        await compare(Session(pilot), "board")


async def test_the_projector(room, learner, sandbox, setting, compare):
    for answer in (0, 1):
        votes.open_round(room, votes.Vote("intro/spam"))
        votes.cast(room.home_of("Ana"), votes.Vote.of(room), answer)
    async with BoardApp(room, learner, sandbox).run_test(size=setting[1]) as pilot:
        await pilot.press("p", "enter", "enter")
        await compare(Session(pilot), "projector")


async def test_setting_a_quiz(room, learner, sandbox, setting, compare):
    async with BoardApp(room, learner, sandbox).run_test(size=setting[1]) as pilot:
        await pilot.press("z", "down", "enter", "right")
        await compare(Session(pilot), "quiz-setup")


async def test_a_quiz_that_has_closed(room, sandbox, setting, compare):
    quiz.set_quiz(room, list(concepts())[:2], 5)
    quiz.Paper(0, ["0.123", ""], {next(iter(concepts())): 0}).save(
        room.home_of("Ana"), quiz.Quiz.latest(room)
    )
    quiz.close_quiz(room)
    with closing(Learner(room.home_of("Ana"))) as ana:
        ana.choose_language(setting[0])
        app = ParticipantApp(Participant(room, ana, ""), sandbox)
        async with app.run_test(size=setting[1]) as pilot:
            await pilot.press("f12", "enter")
            await compare(Session(pilot), "quiz")


async def test_a_seat(room, sandbox, setting, compare):
    with closing(Learner(room.home_of("Ana"))) as ana:
        ana.choose_language(setting[0])
        app = ParticipantApp(Participant(room, ana, "ssh Ana@host export"), sandbox)
        async with app.run_test(size=setting[1]) as pilot:
            await pilot.press("f12")
            await compare(Session(pilot), "room")
