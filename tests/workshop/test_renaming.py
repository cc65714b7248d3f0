"""Two names of one person: in a room from before they were one, and after a rename or merge."""

import subprocess
from contextlib import closing

import pytest

from classroom.learner.learner import Learner
from classroom.learner.versions import versions_of
from classroom.workshop.accounts import Account
from classroom.workshop.room import Room
from classroom.workshop.work import Work
from tests.support.courses import write
from tests.support.marking import grade
from tests.support.terminal import CLASIFICA
from tui.cli.main import main


@pytest.fixture
def both(tmp_path):
    room = Room(write(tmp_path / "room", {"room.json": '{"format": 1, "code": "x"}'}))
    for name, passed in (("José", "odds"), ("jose", "brier")):
        home = room.learners / name.lower()
        Account(home).create(name, f"password of {name}")
        with closing(Learner(home)) as learner:
            learner.answer_file("sigmoid").write_text(f"by = '{name}'\n")
            learner.record.add_attempt(passed, "passed", [])
    return room


def run(room, command, *names):
    return main([command, str(room.folder), *names])


def test_a_room_that_holds_both_keeps_both(both):
    for typed, name in (("JOSÉ", "José"), ("Jose", "jose")):
        assert Account(both.home_of(typed)).accepts(f"password of {name}")
    rows = grade(both.folder, "--items", "sigmoid")
    assert "Probably the same person as jose" in rows["José"]["notes"]


def test_a_merge_loses_nothing(both):
    assert run(both, "merge", "jose", "José") == 0
    (home,) = both.homes()
    assert both.home_of("jose") == home
    assert Account(home).accepts("password of José")
    assert Work(home).done == {"odds", "brier"}
    answer = home / "answers" / "sigmoid.py"
    texts = [path.read_text() for path in (answer, *(v.path for v in versions_of(answer)))]
    assert texts == ["by = 'José'\n", "by = 'jose'\n"]
    assert len(list(both.folder.glob("merged/*/jose/progress.db"))) == 1


def test_a_rename_keeps_the_password_and_takes_no_name_that_is_in_use(both, capsys):
    assert run(both, "rename", "jose", "JOSÉ") == 2
    assert "clasifica merge" in capsys.readouterr().err
    assert run(both, "rename", "jose", "Pepe.Núñez") == 0
    account = Account(both.home_of("pepe.nunez"))
    assert (account.name, Work(account.home).done) == ("Pepe.Núñez", {"brier"})
    assert account.accepts("password of jose")
    assert run(both, "merge", "jose", "José") == 2  # They are one name now.


def test_nobody_is_renamed_in_their_seat(room, name):
    with room.join(name):
        command = [CLASIFICA, "rename", room.folder, name, f"{name}-b"]
        assert "in the room now" in subprocess.run(command, capture_output=True, text=True).stderr
