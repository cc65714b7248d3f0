import csv
import io
import json
import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from classroom.learner.learner import Learner
from classroom.workshop import notices
from classroom.workshop import overview as overview_module
from classroom.workshop.accounts import Account
from classroom.workshop.notices import Notices
from classroom.workshop.overview import Overview
from classroom.workshop.participant import Participant, Presence, lower_hand
from classroom.workshop.room import Room, RoomError
from coursekit.course.contents import course
from tests.support.room import F12
from tests.support.stress import stress_test
from tests.support.terminal import CLASIFICA, CTRL_R, F7, Terminal, wait_until
from tests.tui.conftest import Session
from tui.app.board_app import BoardApp
from tui.app.participant_app import ParticipantApp
from tui.screens.workshop import board_rows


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
        board.send("s")
        board.expect("solutions released")
        board.send("a")
        board.answer("Say", "Back at [i]11")
        zoe.expect("Instructor: Back at [i]11")
        board.send("i")
        board.answer("Invite everyone to", "")
        zoe.expect("You are invited to “7.2 The sigmoid")
        zoe.send(F12)
        zoe.answer("Accept the invitation", "")
        shows(zoe, lambda text: "2/" in text and "Instructor:" not in text)
        board.send("\x1b[Z")
        board.expect("7.2 The sigmoid")
        zoe.open("Practice", "Problems to work by hand")
        board.expect("Zoe: Practice")
        board.send("r")
        board.expect(f"ssh -p {room.port} NAME@127.0.0.1")
        assert "otter-42" in board.text
        board.send("q")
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
            learner.record.add_attempt(
                "sigmoid", status, ["exponent-sign"] if status == "failed" else []
            )
        with monkeypatch.context() as earlier:
            earlier.setattr(time, "time", lambda ago=minutes_there: now - 60 * ago)
            participant = Participant(quiet_room, learner, "")
            participant.keep_in_touch()
            if has_hand_up:
                participant.toggle_hand()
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


def test_setting_the_clock_back_loses_no_hand_and_no_notice(quiet_room, monkeypatch):
    monkeypatch.setattr(overview_module, "is_held", lambda path: True)
    ana, beto = (Participant(quiet_room, enrol(quiet_room, name), "") for name in ("ana", "beto"))
    for number in range(3):
        notices.announce(quiet_room, f"news {number}")
        notices.invite(quiet_room, "roc")
        ana.keep_in_touch()
        assert (ana.new_announcement, ana.new_invitation) == (f"news {number}", "roc")
        ana.put_notices_away()
        assert (ana.new_announcement, ana.new_invitation) == ("", "")
        beto.toggle_hand()
        monkeypatch.setattr(time, "time", lambda before=time.time: before() - 3600)
        ana.toggle_hand()
        people = Overview(quiet_room).people
        assert [person.work.name for person in people] == ["beto", "ana"]
        assert all(0 <= p.hand_up_seconds < 600 and p.seconds_there >= 0 for p in people)
        for participant in (ana, beto):
            lower_hand(quiet_room, participant.learner.home)
            participant.keep_in_touch()
            assert not participant.has_hand_up


def test_a_reset_password_is_shown_once_and_in_no_other_view(quiet_room):
    account = Account(enrol(quiet_room, "ana").home)
    with Terminal("board", str(quiet_room.folder)) as board:
        board.answer("ana", "")
        board.expect("password")
        board.send("p")
        board.answer("Reset the password of ana", "")
        board.expect("can join once")
        password = re.search(r"password (\w{4}-\w{4})", board.text)[1]
        assert account.accepts(password)
        board.send(F12)
        board.expect("Invite everyone to")
        assert password not in board.text
        board.send("\x1b")
        board.expect("shown only once")
        assert password not in board.text


def test_a_poll_counts_first_answers(quiet_room):
    for name, options in {"ana": [0, 1], "beto": [1], "carla": [0]}.items():
        record = enrol(quiet_room, name).record
        for option in options:
            record.respond("intro", course()["intro"].lesson.steps[0].id, option, option == 1)
    poll = next(Overview(quiet_room).polls())
    assert (poll.address, poll.answers, poll.right) == ("intro/spam", {0: 2, 1: 1}, 1)


def details(room):
    rows = board_rows.people(Overview(room), 75)[1]
    return {row.key: [line.text.strip() for line in row.detail(200)] for row in rows}


def test_a_person_at_a_question_is_shown_with_their_answers(quiet_room):
    learner = enrol(quiet_room, "ana")
    learner.record.visit("intro", "spam")
    learner.record.respond("intro", "spam", 0, False)
    Participant(quiet_room, learner, "").keep_in_touch()
    assert details(quiet_room)["ana"] == ["ana: 1.1 Spam or not?", "✗ It is wanted"]


async def test_a_person_in_a_primer_is_shown_there_until_they_leave_it(quiet_room, sandbox):
    learner = enrol(quiet_room, "ana")
    learner.choose_language("en")
    learner.record.visit("intro", "spam")
    app = ParticipantApp(Participant(quiet_room, learner, ""), sandbox)
    async with app.run_test() as pilot:
        session = Session(pilot)
        app.open(course()["row-shares"])
        await session.until(lambda: Presence.of(learner.home).place == "row-shares")
        assert "Exercise" in details(quiet_room)["ana"][0]
        await session.press("escape")
        await session.until(lambda: Presence.of(learner.home).place == "intro/spam")


def test_slips_in_the_rooms_files_cost_only_the_values_that_are_wrong(quiet_room):
    learner = enrol(quiet_room, "ana")
    wrong = {"note": 1, "invitation": None, "announced_at": "now", "hands_lowered_at": {"ana": ""}}
    (quiet_room.folder / "notices.json").write_text(json.dumps(wrong | {"solutions_held": True}))
    (learner.home / "seat.json").write_text('{"place": "gone/x", "since": NaN, "read_until": []}')
    assert Notices.of(quiet_room) == Notices(solutions_held=True)
    assert Presence.of(learner.home) == Presence("gone/x")
    assert board_rows.people(Overview(quiet_room), 75)[1][0].place == ""


def test_the_board_says_when_the_disk_is_full(quiet_room, monkeypatch, home):
    monkeypatch.setattr(overview_module, "is_held", lambda path: True)
    app = BoardApp(quiet_room, Learner(home), None)
    assert app.corner().plain == "here: 0"
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=4096))
    app.overview.refresh()
    assert app.corner().plain == "disk full: work is not being saved"


@pytest.mark.parametrize("code", ['""', '"--"', "null"])
def test_a_room_whose_code_was_emptied_does_not_open(quiet_room, code):
    (quiet_room.folder / "room.json").write_text(f'{{"format": 1, "code": {code}}}')
    with pytest.raises(RoomError, match="is damaged"):
        Room.open(quiet_room.folder)


def test_one_spoilt_record_costs_nobody_elses_results(quiet_room):
    spoiling = {
        "dropped": "DROP TABLE attempts",
        "newer": "PRAGMA user_version = 99",
        "row": "UPDATE attempts SET at = 'noon' WHERE status = 'failed'",
        "sound": "SELECT 1",
    }
    for name, change in spoiling.items():
        record = enrol(quiet_room, name).record
        record.add_attempt("sigmoid", "failed", [])
        record.add_attempt("sigmoid", "passed", [])
        with closing(sqlite3.connect(record.path)) as database:
            database.executescript(change)
    enrol(quiet_room, "garbage").record.path.write_text("not a database" * 100)
    result = subprocess.run(
        [CLASIFICA, "report", quiet_room.folder], capture_output=True, text=True
    )
    checks = {row["name"]: row["checks"] for row in csv.DictReader(io.StringIO(result.stdout))}
    assert checks == {"dropped": "", "garbage": "", "newer": "", "row": "1", "sound": "2"}
    assert (result.returncode, result.stderr.count("cannot be read")) == (2, 3)
    assert "The record of garbage cannot be read" in details(quiet_room)["garbage"][1]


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
    rows = [list(row.values())[1:8] for row in report(quiet_room, "--detail")]
    assert rows == [
        ["exercise", "sigmoid", "2", "0", "1", "", "exponent-sign"],
        ["question", "intro/a", "1", "0", "0", "'-1+cmd|�[2J", ""],
        ["question", "intro/b", "1", "1", "1", "c", ""],
    ]


def test_the_detailed_report_has_local_times(quiet_room, monkeypatch):
    record = enrol(quiet_room, "ana").record
    for status in ("failed", "passed", "failed"):
        record.add_attempt("sigmoid", status, [])
    record.add_attempt("odds", "failed", [])
    with closing(sqlite3.connect(record.path)) as database, database:
        database.execute("UPDATE attempts SET at = '2026-03-02 14:0' || rowid || ':00'")
    monkeypatch.setenv("TZ", "PET5")
    times = [list(row.values())[8:] for row in report(quiet_room, "--detail")]
    assert times == [
        ["2026-03-02 09:01:00", "2026-03-02 09:02:00", "2026-03-02 09:03:00"],
        ["2026-03-02 09:04:00", "", "2026-03-02 09:04:00"],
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


def test_random_input_crashes_neither_a_seat_nor_the_board(quiet_room, room, name):
    with room.join(name) as seat:
        seat.send(F12)
        seat.expect("Raise your hand")
        assert stress_test(seat, "seat") == 0, seat.text
    # A copy, since random keys send announcements that the other tests would see.
    shutil.copytree(room.home(name), quiet_room.home_of(name))
    with Terminal("board", str(quiet_room.folder)) as board:
        board.expect(name)
        assert stress_test(board, "board") == 0, board.text
