"""A quiz: its numbers, its silence until it closes, and its scores."""

import time
from contextlib import closing

import pytest

from classroom.learner.learner import Learner
from classroom.practice.memory import Mode
from classroom.workshop.accounts import Account
from classroom.workshop.participant import Participant
from classroom.workshop.quiz import Paper, Quiz, close_quiz, extend_quiz, set_quiz
from classroom.workshop.quiz_taking import QuizAttempt
from classroom.workshop.renaming import merge
from classroom.workshop.report import report
from classroom.workshop.room import Room
from classroom.workshop.work import Work
from coursekit.course.concepts import concepts
from tests.support.courses import write
from tests.support.marking import rows_of
from tests.tui.conftest import Session
from tui.app.participant_app import ParticipantApp


@pytest.fixture
def room(tmp_path):
    room = Room(write(tmp_path / "room", {"room.json": '{"format": 1, "code": "x"}'}))
    for name in ("ana", "bo", "cy"):
        Account(room.home_of(name)).create(name, "secret")
    return room


def attempt_of(room, name):
    return QuizAttempt(room, room.home_of(name), Quiz.latest(room))


def answer(question, *, rightly):
    options = question.question.options
    number = next(n for n, option in enumerate(options) if option.correct == rightly)
    if question.question.is_numeric:
        question.typed = options[number].text
        question.submit()
    else:
        question.choose(number)


def scores(room, **options):
    return rows_of(report([Work(home) for home in room.homes()], Quiz.all_of(room), **options))


def test_every_drill_is_scored_and_each_learner_keeps_numbers_of_their_own(room):
    set_quiz(room, list(concepts()), 5)
    ana, bo = attempt_of(room, "ana"), attempt_of(room, "bo")
    for hers, his in zip(ana.questions, bo.questions, strict=True):
        answer(hers, rightly=True)
        answer(his, rightly=False)
    count = str(len(concepts()))
    assert [(row["quiz_1"], row["quiz_1_out_of"]) for row in scores(room)] == [
        (count, count),
        ("0", count),
        ("", count),
    ]
    assert len(scores(room, detail=True)) == 2 * len(concepts())
    hers, again, his = (
        [question.question for question in attempt.questions]
        for attempt in (ana, attempt_of(room, "ana"), bo)
    )
    assert hers == again != his


def test_an_answer_can_be_changed_until_the_time_is_up_and_never_after(room, monkeypatch):
    set_quiz(room, list(concepts())[:1], 1)
    (question,), start = attempt_of(room, "ana").questions, time.time()
    answer(question, rightly=True)
    extend_quiz(room, 1)
    monkeypatch.setattr(time, "time", lambda: start + 90)
    answer(question, rightly=False)
    for seconds in (121, 0):  # And then the clock is set back.
        monkeypatch.setattr(time, "time", lambda seconds=seconds: start + seconds)
        answer(attempt_of(room, "ana").questions[0], rightly=True)
        assert scores(room)[0]["quiz_1"] == "0"


def test_a_merge_brings_the_papers_along(room):
    set_quiz(room, list(concepts())[:1], 1)
    answer(attempt_of(room, "bo").questions[0], rightly=True)
    merge(room, Account(room.home_of("bo")), Account(room.home_of("ana")))
    assert Paper.of(room.home_of("ana"), Quiz.latest(room)).score == 1


async def test_nothing_is_judged_on_the_screen_until_it_closes(room, sandbox):
    is_typed = {id: concept.problem(0).question.is_numeric for id, concept in concepts().items()}
    set_quiz(room, [min(is_typed, key=is_typed.get), max(is_typed, key=is_typed.get)], 5)
    with closing(Learner(room.home_of("ana"))) as ana:
        ana.choose_language("en")
        async with ParticipantApp(Participant(room, ana, ""), sandbox).run_test() as pilot:
            session = Session(pilot)
            await session.expect("A quiz is open")
            await session.press("f12", "enter")
            await session.expect("Problem 1")
            await session.press("b")
            assert "› ●" in session.text
            assert not {"✓", "✗", "┃"} & set(session.text)
            await session.press("enter", *"987", "enter")
            await session.expect("●● 2/2")
            assert not {"✓", "✗", "┃"} & set(session.text)
            close_quiz(room)
            await session.expect("Not 987")
            assert "The quiz has closed." in session.text
        assert ana.record.reviews(time.time()) == []


async def test_no_worked_drill_is_in_reach_while_a_quiz_is_open(room, sandbox):
    drill = next(iter(concepts().values()))
    with closing(Learner(room.home_of("ana"))) as ana:
        ana.choose_language("en")
        app = ParticipantApp(Participant(room, ana, ""), sandbox)
        async with app.run_test() as pilot:
            session = Session(pilot)
            app.begin_practice(Mode.PRACTICE, [drill])
            await session.expect("esc stop")
            set_quiz(room, [drill.id], 5)
            await session.expect("Course map")
            for key in "prt":
                await session.press(key)
                assert not app.screens_on_top
            await session.press("f12", "enter")
            await session.expect("Problem 1")
            close_quiz(room)
            await session.expect("The quiz has closed.")
            set_quiz(room, [drill.id], 5)
            await session.expect("Course map")
            close_quiz(room)
            await session.until(lambda: not app.participant.quiz.is_open)
            await session.press("p")
            assert app.screens_on_top
