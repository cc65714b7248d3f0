import csv
import io
import json
import subprocess
import time
from pathlib import Path

import pytest

from classroom.learner import Learner
from classroom.workshop import overview as overview_module
from classroom.workshop.accounts import Account
from classroom.workshop.notices import Notices
from classroom.workshop.overview import Overview
from classroom.workshop.room import Room
from classroom.workshop.seat import Seat
from lessons.course import course
from tests.support.room import F12
from tests.support.terminal import CLASIFICA, CTRL_R, F7, Terminal, wait_until


@pytest.fixture
def quiet_room(tmp_path):
    """Not served. Its learners are played by the test."""
    folder = tmp_path / "room"
    (folder / "learners").mkdir(parents=True)
    (folder / "room.json").write_text('{"format": 1, "code": "x"}')
    return Room.open(folder)


def enrol(room, name):
    Account(room.home_of(name)).create(name, "secret")
    return Learner(room.home_of(name))


def shows(terminal, condition):
    wait_until(lambda: terminal.read(0.05) is not None and condition(terminal.text))


def test_the_board_and_a_seat_hear_each_other(room):
    with room.join("Zoe") as zoe, Terminal("board", str(room.folder), size=(100, 30)) as board:
        zoe.open("sigmoid", "def sigmoid")
        zoe.send(F7)
        zoe.paste(
            "import numpy as np\nprint(end='')  # [b]bold[/b]\n"
            "def sigmoid(z):\n    print('\\x1b]0;owned\\x07[red]x')\n    return 1 / (1 + np.exp(z))"
        )
        zoe.send(CTRL_R)
        zoe.expect("runs backwards")
        zoe.send(F12)
        zoe.answer("Raise your hand", "")
        board.expect("hands up: 1")
        shows(board, lambda text: "● Zoe" in text.splitlines()[3] and "Sigmoid" in text)
        board.send("\r")
        board.expect("# [b]bold[/b]")
        board.send("\t")
        board.expect("]0;owned�[red]x")
        assert "owned" not in board.screen.title
        board.send("h")
        shows(zoe, lambda text: "hand up" not in text)
        board.send("q")
        board.expect("Mistakes")
        board.send("\t")
        board.expect("Your curve runs backwards")
        board.send("s")
        board.expect("solutions held")
        zoe.open("solution", "holding the solutions back")
        board.send("s")
        board.expect("solutions released")
        zoe.open("solution", "The engine's code")
        board.send("a")
        board.answer("Say", "Back at [i]11")
        zoe.expect("Instructor: Back at [i]11")
        board.send("i")
        board.answer("Invite everyone to", "")
        zoe.expect("You are invited to 7.2 The sigmoid")
        zoe.send(F12)
        zoe.answer("Accept the invitation", "")
        shows(zoe, lambda text: "2/" in text and "Instructor:" not in text)
        board.send("\x1b[Z")
        board.expect("7.2 The sigmoid")
        zoe.quit()
        board.expect("○ Zoe")


def test_hands_come_first_and_then_whoever_is_stuck_longest(quiet_room, monkeypatch):
    monkeypatch.setattr(overview_module, "is_held", lambda path: path.parent.name != "away")
    now = time.time()
    for name, minutes_there, status, has_hand_up in (
        ("away", 50, "failed", True),
        ("passed", 40, "passed", False),
        ("silent", 9, None, False),
        ("starting", 1, None, False),
        ("failing", 2, "failed", False),
        ("waving", 0, None, True),
    ):
        learner = enrol(quiet_room, name)
        learner.record.visit("sigmoid")
        if status:
            learner.record.add_attempt("sigmoid", status, ["exponent-sign"] * (status == "failed"))
        with monkeypatch.context() as earlier:
            earlier.setattr(time, "time", lambda ago=minutes_there: now - 60 * ago)
            seat = Seat(quiet_room, learner, "")
            seat.keep_in_touch()
            if has_hand_up:
                seat.toggle_hand()
    overview = Overview(quiet_room)
    order = [person.work.name for person in overview.people]
    assert order == ["waving", "silent", "failing", "passed", "starting", "away"]
    assert [(m.id, m.names) for m in overview.mistakes()] == [
        ("exponent-sign", ["away", "failing"])
    ]
    Learner(quiet_room.home_of("away")).record.add_attempt("sigmoid", "passed", [])
    overview.refresh()
    assert overview.mistakes()[0].names == ["failing"]
    monkeypatch.setattr(time, "time", lambda: now + 3600)
    assert overview.mistakes() == []


def test_a_poll_counts_first_answers(quiet_room):
    for name, options in {"ana": [0, 1], "beto": [1], "carla": [0]}.items():
        record = enrol(quiet_room, name).record
        for option in options:
            record.respond("intro", course()["intro"].lesson.steps[0].id, option, option == 1)
    poll = next(Overview(quiet_room).polls())
    assert (poll.item.id, poll.answers, poll.right) == ("intro", {0: 2, 1: 1}, 1)


def report(room, *options):
    output = subprocess.check_output([CLASIFICA, "report", room.folder, *options])
    return list(csv.DictReader(io.StringIO(output.decode("utf-8-sig"), newline="")))


def test_the_report_has_each_learners_results_and_no_formulas(quiet_room):
    record = enrol(quiet_room, "José").record
    record.add_attempt("sigmoid", "failed", ["exponent-sign"])
    record.add_attempt("sigmoid", "passed", [])
    record.set_hints_seen("odds", 2)
    record.respond("intro", "a", -1, False, "-1+cmd|\x1b[2J")
    record.respond("intro", "b", 2, True)
    enrol(quiet_room, "idle")
    idle, jose = report(quiet_room)
    assert (idle["name"], idle["checks"], idle["sigmoid"]) == ("idle", "0", "")
    assert jose == jose | {
        "name": "José",
        "exercises_passed": "1",
        "questions_answered": "2",
        "questions_right_first_time": "1",
        "checks": "2",
        "hints": "2",
        "sigmoid": "done",
        "odds": "started",
    }
    rows = [list(row.values())[1:] for row in report(quiet_room, "--detail")]
    assert rows == [
        ["exercise", "sigmoid", "2", "0", "1", "", "exponent-sign"],
        ["question", "intro/a", "1", "0", "0", "'-1+cmd|�[2J", ""],
        ["question", "intro/b", "1", "1", "1", "c", ""],
    ]


def test_a_room_of_format_1_opens_whole(tmp_path):
    files = json.loads((Path(__file__).parent / "room_format_1.json").read_text())
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(json.dumps(content))
    room = Room.open(tmp_path)
    assert room.code == "otter-42"
    assert Account(room.home_of("ANA")).accepts("open sesame")
    assert Notices.of(room) == Notices("Break", 5, "roc/sweep", 6, True, {"ana": 3})
    (ana,) = Overview(room).people
    assert (ana.work.name, ana.place) == ("Ana", "sigmoid")
