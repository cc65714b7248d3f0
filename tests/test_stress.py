import sys

import pytest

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


@needs_a_room
def test_kills_leave_quizzes_and_votes_whole(home):
    kills.kill_while_saving_quizzes_and_votes(home, 3)


@pytest.mark.parametrize(
    ("reader", "seeds"), [("course", 15), ("import", 2), ("table", 20), ("roster", 100)]
)
def test_a_damaged_file_is_read_or_refused_with_a_message(reader, seeds, tmp_path):
    for seed in range(seeds):
        fuzz(reader, seed, tmp_path)


def test_unusual_python_does_not_break_the_tutor(sandbox):
    consult_tutor(sandbox, "class-mean", odd_answer("class-mean", 1))


def test_the_tutor_sees_past_a_list_that_holds_itself(sandbox):
    source = "def brier_score(y, p):\n a = []\n a.append(a)\n return sum((p - y) ** 2)\n"
    assert 4 in consult_tutor(sandbox, "brier", source).lines
