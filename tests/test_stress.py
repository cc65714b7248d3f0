import pytest

from tests.support.stress import kill_during_saves, send_random_input_from


@pytest.mark.parametrize("route", ["roc", "bayes-lab", "sigmoid", "placement", "own lab"])
def test_random_keys_clicks_pastes_and_resizes_crash_nothing(route, home):
    send_random_input_from(route, route, home)


def test_kills_during_saves_lose_nothing(home):
    kill_during_saves(home, 15)
