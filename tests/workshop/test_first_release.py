"""A room and its two exports, as the first release wrote them. Each record is kept as SQL."""

import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from classroom.learner.importing import import_work
from classroom.learner.transfer import read_export
from tests.support.courses import write
from tests.support.marking import grade, rows_of
from tests.support.room import PASSWORD, ServedRoom
from tests.support.terminal import CLASIFICA

FILES = json.loads(Path(__file__).with_name("first_release.json").read_text("utf-8"))


@pytest.fixture
def old(tmp_path):
    write(tmp_path, {name: text for name, text in FILES.items() if not name.endswith(".db")})
    for name in FILES:
        if name.endswith(".db"):
            with closing(sqlite3.connect(tmp_path / name)) as record:
                record.executescript(FILES[name])
    return tmp_path


def test_both_joses_find_their_own_work(old):
    with ServedRoom(old / "room", code=None) as room:
        for name, code in (("JOSÉ", "np.exp(-z)"), ("Jose", "np.mean((p - y_true) ** 2)")):
            with room.ssh(name) as seat:
                seat.answer("Password:", PASSWORD)
                seat.expect(code)
    rows = rows_of(subprocess.check_output([CLASIFICA, "report", old / "room"]))
    assert [(r["name"], r["brier"], r["sigmoid"], r["questions_answered"]) for r in rows] == [
        ("jose", "done", "", "1"),
        ("José", "", "done", "1"),
    ]


@pytest.mark.parametrize(
    ("folder", "names"),
    [("room", ["jose", "José"]), ("exports", ["brier-person", "sigmoid-person"])],
)
def test_they_are_marked(old, folder, names):
    rows = grade(old / folder)
    marks = [(rows[name]["brier"], rows[name]["sigmoid"], rows[name]["total"]) for name in names]
    assert marks == [("1", "0", "1"), ("0", "1", "1")]


def test_the_exports_import(old, learner):
    for path in (old / "exports").iterdir():
        assert not import_work(learner, read_export(path.read_bytes())).problems
    assert learner.done() == {"brier", "sigmoid"}
    assert len(learner.record.responses("intro", "features")) == 2
