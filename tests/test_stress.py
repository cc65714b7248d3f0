import sys
from pathlib import Path

import pytest

from classroom.courses.library import Library
from coursekit.course.source import CourseError
from tests.support import kills
from tests.support.fuzzing import fuzz
from tests.support.odd_python import consult_tutor, odd_answer
from tests.support.stress import send_random_input_from

needs_a_room = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can hold a room.")


@pytest.mark.parametrize("route", ["roc", "bayes-lab", "sigmoid", "placement", "own lab"])
def test_random_keys_clicks_pastes_and_resizes_crash_nothing(route, home):
    send_random_input_from(route, route, home)


@pytest.mark.parametrize("route", ["prompt", pytest.param("quiz", marks=needs_a_room)])
def test_a_little_random_input_crashes_nothing(route, home):
    send_random_input_from(route, route, home, bursts=15)


def test_kills_during_saves_lose_nothing(home):
    kills.kill_while_saving_answers(home, 15)


def test_kills_leave_versions_the_reserve_and_the_course_list_whole(home):
    kills.kill_while_saving_versions_reserve_and_courses(home, 3)


def test_kills_leave_an_import_and_the_copy_of_a_course_whole(home):
    kills.kill_while_importing_and_copying_a_course(home, 3)


@needs_a_room
def test_kills_leave_accounts_and_notices_whole(home):
    kills.kill_while_saving_accounts_and_notices(home, 3)


@needs_a_room
def test_kills_leave_quizzes_and_votes_whole(home):
    kills.kill_while_saving_quizzes_and_votes(home, 3)


@pytest.mark.parametrize(
    ("reader", "seeds"),
    [
        ("course", 15),
        ("import", 2),
        ("table", 20),
        ("roster", 100),
        ("course list", 30),
        ("zip", 20),
        ("home", 10),
        pytest.param("room", 10, marks=needs_a_room),
        pytest.param("seat", 10, marks=needs_a_room),
    ],
)
def test_a_damaged_file_is_read_or_refused_with_a_message(reader, seeds, tmp_path):
    for seed in range(seeds):
        fuzz(reader, seed, tmp_path)


def test_unusual_python_does_not_break_the_tutor(sandbox):
    consult_tutor(sandbox, "class-mean", odd_answer("class-mean", 1))


ODDITIES = {
    "a list that holds itself": "a = []; a.append(a); return sum((p - y) ** 2)",
    "an object that answers for any name": "a = Settings(); return sum((p - y) ** 2)",
    "an error with a faulty message": "raise Faulty",
    "an error too long to print": "return {}[10 ** 5000]",
}
CLASSES = """
class Settings(dict):
    __getattr__ = dict.__getitem__
class Faulty(Exception):
    def __str__(self): return self.missing
"""


@pytest.mark.parametrize("oddity", ODDITIES)
def test_the_tutor_still_finds_the_line(sandbox, oddity):
    source = f"def brier_score(y, p):\n    {ODDITIES[oddity]}{CLASSES}"
    assert 2 in consult_tutor(sandbox, "brier", source).lines


def test_a_stored_path_that_cannot_exist_is_an_error_of_the_course(home):
    with pytest.raises(CourseError):
        Library(home).switch_to(Path("\ud800"))
