import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from classroom.learner.learner import Learner
from classroom.learner.record import Record
from classroom.learner.schema import NewerRecordError

FORMAT_1 = Path(__file__).with_name("format_1.sql")


def test_two_copies_add_to_one_record(home):
    first, second = Record(home), Record(home)
    first.finish("roc")
    second.add_attempt("odds-ratio", "passed", [])
    second.add_attempt("odds-ratio", "failed", ["risk-ratio"])
    first.refresh()
    assert first.done() == Record(home).done() == {"roc", "odds-ratio"}


def test_format_1_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "progress.db")) as database:
        database.executescript(FORMAT_1.read_text())
    learner = Learner(home)
    record = learner.record
    assert (learner.language, learner.place.id, record.step("roc")) == ("es", "roc", "pairs")
    assert learner.done() == {"odds-ratio"}
    assert record.responses("roc", "lower") == [0, 1]
    assert record.challenges_met("roc-lab") == {"catch-90"}
    assert record.hints_seen("odds-ratio") == 2


def test_a_newer_record_is_refused(home):
    Record(home).finish("roc")
    with closing(sqlite3.connect(home / "progress.db")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(NewerRecordError):
        Record(home)


def test_a_damaged_record_is_set_aside_whole(home):
    home.mkdir()
    (home / "progress.db").write_text("not a database " * 99)
    record = Record(home)
    record.finish("roc")
    assert record.set_aside.read_text() == "not a database " * 99
    assert Record(home).done() == {"roc"}


@pytest.mark.parametrize("page", range(1, 10))
def test_one_damaged_page_is_found_before_any_query_meets_it(home, page):
    Record(home).finish("roc")
    path = home / "progress.db"
    data = bytearray(path.read_bytes())
    size = int.from_bytes(data[16:18])
    data[page * size : (page + 1) * size] = bytes(size)
    path.write_bytes(data)
    theirs = Record(home, is_owner=False)
    assert (theirs.done(), bool(theirs.trouble), path.exists()) == (set(), True, True)
    record = Record(home)
    record.finish("roc-lab")
    assert record.set_aside.read_bytes() == data
    assert Record(home).done() == {"roc-lab"}


@pytest.mark.parametrize(("text", "left"), [(b"CREATE", set()), (b"logistic", {"roc"})])
def test_a_byte_that_is_no_longer_text_stops_nothing(home, text, left):
    for item in ("roc", "logistic"):
        Record(home).finish(item)
    path = home / "progress.db"
    path.write_bytes(path.read_bytes().replace(text, text[:-1] + b"\xff"))
    assert Record(home).done() - {"logisti\ufffd"} == left


@pytest.mark.parametrize("change", ["PRAGMA page_size = 1024; VACUUM", "PRAGMA journal_mode = WAL"])
def test_a_record_that_another_program_has_rewritten_opens_whole(home, change):
    Record(home).finish("roc")
    with closing(sqlite3.connect(home / "progress.db")) as database:
        database.executescript(change)
    record = Record(home)
    assert (record.trouble, record.done()) == (None, {"roc"})


def test_a_locked_record_is_not_waited_for_without_end(home, monkeypatch):
    monkeypatch.setattr("classroom.learner.store._BUSY_SECONDS", 0.01)
    record = Record(home)
    record.finish("roc")
    with closing(sqlite3.connect(home / "progress.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        record.refresh()
    assert (record.trouble, record.done()) == ("database is locked", {"roc"})


def test_progress_made_while_the_disk_refused_is_saved_later(home):
    home.write_text("a file where the folder should be")
    record = Record(home)
    record.finish("roc")
    assert record.trouble
    home.unlink()
    record.finish("roc-lab")
    assert record.trouble is None
    assert Record(home).done() == {"roc", "roc-lab"}


def test_the_next_step_follows_the_last_one_opened(learner):
    assert learner.next_item().id == "intro"
    learner.record.visit("roc-lab")
    assert learner.next_item().id == "roc-lab"
    learner.record.finish("roc-lab")
    assert learner.next_item().id == "roc-curve"


WRITER = """
import itertools
from classroom.learner.home import home_folder
from classroom.learner.learner import Learner

learner = Learner(home_folder())
draft = learner.draft("odds-ratio")
draft.sync()
for number in itertools.count():
    draft.text = f"# {number}\\n" * 5000
    draft.sync()
    learner.record.visit("roc", str(number))
    print(number, flush=True)
"""


def test_kill_9_at_any_moment_leaves_the_record_whole(home):
    delays = random.Random(0)
    for _ in range(20):
        with subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE) as writer:
            first = writer.stdout.readline()
            time.sleep(delays.uniform(0, 0.03))
            writer.kill()
            confirmed = int((first + writer.stdout.read()).split()[-1])
        lines = (home / "answers" / "odds_ratio.py").read_text().splitlines()
        assert lines in ([f"# {confirmed}"] * 5000, [f"# {confirmed + 1}"] * 5000)
        record = Record(home)
        assert record.trouble is None
        assert int(record.step("roc")) in (confirmed, confirmed + 1)
