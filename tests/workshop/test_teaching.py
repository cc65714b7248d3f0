"""The projector, votes, messages and invitations. The first tests use OpenSSH's client."""

import json
import time
from contextlib import closing

import pytest
from textual.geometry import Size

from classroom.learner.challenges import Challenges
from classroom.learner.learner import Learner
from classroom.workshop import notices, votes
from classroom.workshop.accounts import Account
from classroom.workshop.notices import Notices
from classroom.workshop.overview import Overview
from classroom.workshop.participant import Participant
from classroom.workshop.room import Room
from classroom.workshop.tallies import exercise_tally, question_tallies
from classroom.workshop.votes import Vote
from coursekit.authoring.labs import LabState
from coursekit.course.concepts import all_lessons
from coursekit.course.contents import course
from coursekit.course.exercise import all_exercises
from tests.support.room import F12, ServedRoom
from tests.support.terminal import Terminal, wait_until
from tui.screens.workshop.projector_bars import question_lines

F2 = "\x1bOQ"
SPAM = Vote("intro/spam")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A room of its own, since every seat hears what is said here."""
    with ServedRoom(tmp_path_factory.mktemp("teaching") / "room") as served:
        yield served
    assert "Traceback" not in served.said, served.said


@pytest.fixture
def unserved(tmp_path):
    (tmp_path / "room" / "learners").mkdir(parents=True)
    (tmp_path / "room" / "room.json").write_text('{"format": 1, "code": "x"}')
    return Room.open(tmp_path / "room")


def enrol(room, name):
    Account(room.home_of(name)).create(name, "secret")
    return Learner(room.home_of(name))


def loses(terminal, text):
    wait_until(lambda: terminal.read(0.05) is not None and text not in terminal.text)


def vote(seat, prompt, keys):
    seat.expect("To vote, press f12")
    seat.send(F12)
    seat.answer("On the instructor's question", "")
    seat.expect(prompt)
    seat.send(keys)
    loses(seat, prompt)
    assert "Right." not in seat.text


def letter_of(terminal, option):
    line = next(line for line in terminal.text.splitlines() if f") {option}" in line)
    return line[line.index(f") {option}") - 1]


def questions():
    addresses = (f"{lesson.id}/{step.id}" for lesson in all_lessons() for step in lesson.steps)
    return (subject for subject in map(Vote, addresses) if subject.question)


def test_a_question_is_voted_on_twice_and_then_revealed(served):
    with (
        served.join("Ximena") as ximena,
        served.join("Yusuf") as yusuf,
        Terminal("board", str(served.folder)) as board,
    ):
        board.expect("Ximena")
        board.send("p")
        board.answer("Project, with no names", "intro arrives best guess")
        board.expect("What is your best guess?")
        right, wrong = letter_of(board, "It is spam"), letter_of(board, "It is wanted")
        for number, letters, share in ((1, right + wrong, "1 (50%)"), (2, right * 2, "2 (100%)")):
            board.send("v")
            for seat, letter in zip((ximena, yusuf), letters, strict=True):
                vote(seat, "What is your best guess?", letter)
            board.expect(f"Vote {number}: 2 answers")
            assert share in board.text
        assert "░ 1 (50%)" in board.text
        assert not any(word in board.text for word in ("✓", "Ximena", "Yusuf"))
        board.send("\r")
        board.expect(f"✓ {right}) It is spam")

        board.send("p")
        board.answer("Project, with no names", "type a poll")
        board.answer("at least two options", "Is *this* [b]clear?\r1. yes\r<i>no\r")
        board.expect("Vote 1: 0 answers")
        vote(ximena, "Is *this* [b]clear?", "b")
        board.expect("1 (100%)")
        yusuf.send(F12)
        yusuf.answer("On the instructor's question", "")
        yusuf.expect("a) 1. yes")
        board.send("b")
        board.expect("✓ b) <i>no")
        yusuf.expect("That vote has ended")

        board.send("p")
        board.answer("Project, with no names", "draw a line")
        board.answer("does it get wrong?", "v")
        board.expect("✓ 3")
        board.send("v")
        vote(ximena, "does it get wrong?", "6/2\r")
        board.expect("Vote 2: 1 answer")
        assert "1 (100%)" in board.text
        assert "✓" not in board.text
    assert all(not person.work.tries for person in Overview(Room(served.folder)).people)


def test_a_message_reaches_one_learner_and_an_invitation_is_withdrawn(served):
    with (
        served.join("Abel") as abel,
        served.join("Berta") as berta,
        Terminal("board", str(served.folder)) as board,
    ):
        board.expect("Berta")
        board.send("m")
        board.answer("Message to Abel", "See [b]line 3")
        abel.expect("Instructor, to you alone: See [b]line 3")
        board.send("i")
        board.answer("Invite everyone to", "")
        berta.expect("You are invited")
        assert "line 3" not in berta.text
        board.send("i")
        board.answer("Withdraw the invitation", "withdraw")
        loses(berta, "You are invited")
        abel.send(F12)
        abel.answer("Hide the message", "")
        loses(abel, "line 3")


def test_nothing_offers_a_solution_that_is_held(served):
    room = Room(served.folder)
    with served.join("Carla") as carla:
        carla.open("sigmoid", "def sigmoid")
        carla.open("solution", "the other pane")  # The palette shows the screen's heading too.
        notices.hold_solutions(room, True)
        loses(carla, "the other pane")
        carla.expect("f2 hint")
        carla.send(F2 * 8)
        carla.expect("The instructor is holding the solutions back")
        assert "again" not in carla.text
        carla.send("\x10")
        carla.expect("Search")
        carla.send("show the sol")
        carla.expect("show the sol")
        assert "Show the solution" not in carla.text
        notices.hold_solutions(room, False)
        carla.expect("Show the solution")


def test_a_room_keeps_its_language_for_next_week_and_not_its_invitation(tmp_path):
    room = Room(tmp_path / "room")
    with ServedRoom(room.folder, "--lang", "es"):
        notices.invite(room, "roc")
        votes.open_round(room, SPAM)
    with ServedRoom(room.folder) as again, again.ssh("Dora") as dora:
        dora.expect("Código de")
    assert not Notices.of(room).standing_invitation
    assert not Vote.of(room).is_open


def test_notices_lapse_in_a_room_that_is_left_open(unserved, monkeypatch):
    notices.invite(unserved, "roc")
    notices.announce(unserved, "Back at 11")
    votes.open_round(unserved, SPAM)
    with closing(enrol(unserved, "ana")) as learner:
        for hours, expected in ((3, ("roc", "Back at 11", True)), (24, ("", "", False))):
            later = time.time() + hours * 3600
            monkeypatch.setattr(time, "time", lambda later=later: later)
            ana = Participant(unserved, learner, "")
            assert (ana.new_invitation, ana.new_announcement, ana.is_asked_to_vote) == expected


def test_a_labs_hints_stop_short_of_a_held_solution(home):
    with closing(Learner(home)) as learner:
        state = LabState(course()["roc-lab"].make_lab())
        challenges = Challenges("roc-lab", state, learner.record, lambda: True)
        assert challenges.hints == list(challenges.current.hints)
        for _ in range(len(challenges.hints) + 1):
            challenges.next_hint()
        assert not challenges.shows_hint


def test_an_exercise_counts_each_learner_once_for_a_fault(unserved):
    sign = ("failed", ["exponent-sign"])
    for name, checks in {"ana": [sign, sign, ("passed", [])], "beto": [sign], "away": []}.items():
        with closing(enrol(unserved, name)) as learner:
            for status, mistakes in checks:
                learner.record.add_attempt("sigmoid", status, mistakes)
    exercise = all_exercises()["sigmoid"]
    tally = exercise_tally(Overview(unserved), exercise)
    assert (tally.passed, tally.trying, tally.not_checked) == (1, 1, 0)
    assert tally.faults == [(exercise.text.mistakes["exponent-sign"], 2)]


def test_typed_numbers_are_grouped_and_the_answer_is_not_listed_before_its_time(unserved):
    subject = next(s for s in questions() if s.question.is_numeric and len(s.question.options) > 1)
    options = subject.question.options
    right, wrong = (next(o for o in options if o.correct is wanted) for wanted in (True, False))
    votes.open_round(unserved, subject)
    for name, typed in {"ana": wrong.text, "beto": wrong.text, "carla": "987654"}.items():
        with closing(enrol(unserved, name)) as learner:
            votes.cast(learner.home, Vote.of(unserved), typed)

    def shown(answer):
        tallies, size = question_tallies(Overview(unserved), subject), Size(78, 22)
        lines = question_lines(
            subject.question, subject.order, tallies, answer, size, shows_bars=True
        )
        return [line.text.strip(" │█") for line in lines]

    assert {wrong.text, "2 (67%)", "Other numbers", "1 (33%)"} <= set(shown(None))
    assert right.text not in shown(None)
    assert f"✓ {right.text}" in shown(options.index(right))


def test_no_place_on_the_projector_is_usually_right():
    places = [
        [subject.question.options[n].correct for n in subject.order].index(True)
        for subject in questions()
        if not subject.question.is_numeric
    ]
    assert max(map(places.count, range(5))) < 0.45 * len(places)


def test_a_late_vote_and_damaged_files_count_for_nothing(unserved):
    votes.open_round(unserved, SPAM)
    with closing(enrol(unserved, "ana")) as learner:
        ana = Participant(unserved, learner, "")
    votes.close_vote(unserved)
    assert not ana.cast_vote(ana.vote, 1)
    for answer in (7, "1", None, [0]):
        (learner.home / "ballots.json").write_text(json.dumps({ana.vote.rounds[0]: answer}))
        assert votes.count_rounds(ana.vote, [learner.home]) == [{}]
    votes.open_round(unserved, Vote("gone/step"))
    assert not Vote.of(unserved).is_open
