"""Kills a process while it saves each kind of stored file, and then reads what is left."""

import os
import random
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

from classroom.courses.library import Library
from classroom.learner.home import answer_path, example_path, record_path
from classroom.learner.learner import Learner
from classroom.learner.lineage import read_lineage
from classroom.learner.reserve import Reserve
from classroom.learner.versions import versions_of
from tests.support.courses import MATTHEWS, write

_SAVE_ANSWERS = """
from classroom.learner.learner import Learner
learner = Learner(home)
draft = learner.draft("sigmoid")
draft.sync()
def save(version):
    draft.text = f"# {version}\\n" * 3000
    draft.sync()
    learner.record.add_attempt("sigmoid", "failed", [str(version)])
"""
_SAVE_THE_REST = """
from classroom.courses.library import Library
from classroom.learner.files import locked
from classroom.learner.home import example_path
from classroom.learner.reserve import Reserve
from classroom.learner.versions import Reason, keep
path, reserve, library = example_path(home, "a", "b"), Reserve(home), Library(home)
reserve.set_aside()
def save(version):
    text = f"# {version}\\n" * 300
    with locked(path.parent):
        keep(path, text.encode(), Reason.PASSED)
    reserve.hold(path, text.encode())
    library.choose(pathlib.Path(str(version)))
"""
_SAVE_A_ROOM = """
from classroom.workshop import quiz, votes
from classroom.workshop.room import Room
room = Room(home)
def save(version):
    quiz.close_quiz(room)
    quiz.set_quiz(room, [str(version)], 5)
    quiz.Paper(version, ["1"]).save(home, quiz.Quiz.latest(room))
    votes.open_round(room, votes.Vote("", str(version), ["a", "b"]))
    votes.cast(home, votes.Vote.of(room), version)
"""
_SAVE_A_SEAT = """
from classroom.learner.learner import Learner
from classroom.workshop import accounts, language, messages, notices
from classroom.workshop.join_details import JoinDetails
from classroom.workshop.participant import Participant
from classroom.workshop.room import Room
room = Room(home)
seat = Participant(room, Learner(room.home_of("ana")), "")
def save(version):
    accounts.Account(seat.learner.home).set_name(str(version))
    notices.announce(room, str(version))
    messages.send_message(seat.learner.home, str(version))
    seat.share_feedback("brier", str(version))
    seat.toggle_hand()
    language.remember_language(room, ["en", "es"][version % 2])
    JoinDetails(port=version + 1).post(room)
"""
_IMPORT_AND_COPY = """
from classroom.courses import packing
from classroom.learner import exporting, importing, transfer
from classroom.learner.learner import Learner
ours, theirs = Learner(home), Learner(home / "theirs")
def save(version):
    theirs.answer_file("sigmoid").write_text(f"x = {version}\\n" * 300)
    export = exporting.export_work(theirs.home)[0].as_json().encode()
    importing.import_work(ours, transfer.read_export(export))
    packing.copy(home / "course", home / "courses" / "copy")
"""
_FOR_EVER = """
import itertools, pathlib, sys
home = pathlib.Path(sys.argv[1])
{}
for version in itertools.count(int(sys.argv[2])):
    save(version)
    print(version, flush=True)
"""


def _after_each_kill(program, home, kills):
    """Yields the versions that were saved for sure, and the two that may be the latest."""
    dice, confirmed, next_version = random.Random(0), [], 0
    for _ in range(kills):
        command = [sys.executable, "-P", "-c", _FOR_EVER.format(program), home, str(next_version)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as saver:
            confirmed.append(int(saver.stdout.readline()))
            time.sleep(dice.uniform(0, 0.02))
            saver.kill()
            confirmed += map(int, re.findall(rb"(\d+)\n", saver.stdout.read()))
        yield confirmed, (confirmed[-1], confirmed[-1] + 1)
        next_version = confirmed[-1] + 2


def kill_while_saving_answers(home, kills):
    """Each time, the answer must be one whole version, and all that was saved must be there."""
    for confirmed, latest in _after_each_kill(_SAVE_ANSWERS, home, kills):
        assert answer_path(home, "sigmoid").read_text() in [f"# {n}\n" * 3000 for n in latest]
        with closing(Learner(home)) as learner:
            recorded = {int(mistake) for *_rest, mistake in learner.record.diagnoses(2e9)}
            assert (learner.record.trouble, set(confirmed) - recorded) == (None, set())
        with closing(sqlite3.connect(record_path(home))) as database:
            assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    files = {path.name for path in (home / "answers").iterdir()} - {".lock", "kept"}
    assert len(files) <= 2, files  # The answer, and one scratch file.


def kill_while_saving_versions_reserve_and_courses(home, kills):
    path = example_path(home, "a", "b")
    for _confirmed, latest in _after_each_kill(_SAVE_THE_REST, home, kills):
        texts = [f"# {n}\n".encode() * 300 for n in latest]
        kept = [version.path.read_bytes() for version in versions_of(path)]
        assert kept[0] in texts
        assert all(text == text.splitlines(keepends=True)[0] * 300 for text in kept)
        assert Reserve(home).waiting(path) in texts
        assert int(Library(home).chosen.name) in latest
        assert len(list(path.parent.glob("kept/.*"))) <= 1  # One scratch file.


def kill_while_importing_and_copying_a_course(home, kills):
    write(home / "course", MATTHEWS)
    for _confirmed, latest in _after_each_kill(_IMPORT_AND_COPY, home, kills):
        path = answer_path(home, "sigmoid")
        assert path.read_text() in [f"x = {n}\n" * 300 for n in latest]
        assert read_lineage(home)
        assert set(os.listdir(home / "courses")) <= {"copy", ".copying", ".lock"}
        if (copy := home / "courses" / "copy").exists():  # Or else it is made again when opened.
            assert {name: (copy / name).read_text("utf-8") for name in MATTHEWS} == MATTHEWS


def kill_while_saving_quizzes_and_votes(home, kills):
    from classroom.workshop import quiz, votes  # Only Linux can hold a room.
    from classroom.workshop.room import Room

    room = Room(write(home, {"room.json": '{"format": 1, "code": "x"}'}))
    for confirmed, latest in _after_each_kill(_SAVE_A_ROOM, home, kills):
        papers = {int(q.drills[0]): quiz.Paper.of(home, q) for q in quiz.Quiz.all_of(room)}
        assert [papers[n] for n in confirmed] == [quiz.Paper(n, ["1"]) for n in confirmed]
        assert int(votes.Vote.of(room).prompt) in latest
        assert list(votes.ballots_of(home).values()) in [[n] for n in latest]


def kill_while_saving_accounts_and_notices(home, kills):
    from classroom.workshop import accounts, language, messages, notices
    from classroom.workshop.join_details import JoinDetails
    from classroom.workshop.participant import Presence, feedback_path
    from classroom.workshop.room import Room

    room = Room(write(home, {"room.json": '{"format": 1, "code": "x"}'}))
    account = accounts.Account(ana := room.home_of("ana"))
    account.create("ana", "secret")
    for _confirmed, latest in _after_each_kill(_SAVE_A_SEAT, home, kills):
        told = notices.Notices.of(room).announcement, messages.Message.of(ana).text
        for text in (account.name, *told, feedback_path(ana, "brier").read_text()):
            assert int(text) in latest
        assert account.accepts("secret")
        assert Presence.of(ana).since
        assert language.room_language(room)
        assert JoinDetails.of(room).port - 1 in (-1, *latest)  # The old one is removed first.
