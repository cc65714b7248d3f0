from datetime import UTC, datetime
from pathlib import Path

import pytest

from classroom.learner import versions
from classroom.learner.learner import Learner, starter_of
from classroom.learner.source import characters_lost
from classroom.learner.versions import Reason, all_versions, keep, versions_of
from coursekit.course.starter import Starter, fingerprint
from tui.cli import main as cli

RIGHT = """import numpy as np

def sigmoid(z):
    small = np.exp(-abs(z))
    return np.where(z >= 0, 1, small) / (1 + small)
"""


@pytest.fixture
def draft(learner):
    draft = learner.draft("sigmoid")
    draft.sync()
    return draft


def write(draft, *texts):
    for text in texts:
        draft.text = text
        draft.sync()


def history(path):
    return [(version.reason, version.path.read_text()) for version in versions_of(path)]


def test_typing_with_corrections_keeps_nothing(draft):
    write(draft, *(RIGHT[:end] for end in range(1, len(RIGHT) + 1)))
    write(draft, RIGHT.replace(">=", ">"), RIGHT.replace("-abs", "abs"), RIGHT)
    assert history(draft.path) == []


@pytest.mark.parametrize("keys_between_saves", [1, 5, 12, 1000])
def test_text_that_is_deleted_at_any_pace_is_kept_whole(draft, keys_between_saves):
    write(draft, *(RIGHT[:end] for end in range(len(RIGHT), 0, -keys_between_saves)), " ")
    assert history(draft.path)[-1] == (Reason.DELETED, RIGHT)
    assert len(history(draft.path)) <= 2


def test_each_of_several_pastes_over_everything_is_kept(draft):
    texts = ["x = 1", " ", RIGHT, RIGHT.replace("small", "tiny"), "print('something else')", ""]
    write(draft, *texts)
    assert {text for _reason, text in history(draft.path)} == set(texts) - {"", " "}


def test_an_outside_save_survives_an_undo_however_little_it_changed(draft):
    outside = RIGHT + "#\n"
    write(draft, RIGHT)
    draft.path.write_text(outside)
    draft.sync()
    write(draft, RIGHT, RIGHT + "x")
    assert history(draft.path) == [(Reason.EDITED, outside)]


def test_one_outside_save_over_another_is_kept_without_a_warning(draft):
    for text in ("a = 1", "b = 2"):
        draft.path.write_text(text)
        assert draft.sync().kept is None
    assert history(draft.path) == [(Reason.OVERWRITTEN, "a = 1")]


def test_check_keeps_a_pass_once_and_no_failure(learner, tmp_path):
    file = tmp_path / "elsewhere.py"
    for text, exit_code in ((RIGHT, 0), (RIGHT + "\n", 0), ("x = 1", 1)):
        file.write_text(text)
        assert cli.main(["check", "sigmoid", str(file)]) == exit_code
    assert history(learner.answer_file("sigmoid")) == [(Reason.PASSED, RIGHT)]


def test_trivia_push_out_neither_a_pass_nor_a_text_of_substance(draft, monkeypatch):
    monkeypatch.setattr(versions, "MOST_PASSED", 5)
    monkeypatch.setattr(versions, "MOST_REPLACED", 5)
    first, other_way, unfinished = "first = 1\n", RIGHT, "def attempt():\n    return 'half of it'\n"
    old_copy = draft.path.parent / "kept" / "sigmoid-20260301-101500-000000.py"
    keep(draft.path, first.encode(), Reason.PASSED)
    keep(draft.path, other_way.encode(), Reason.PASSED)
    keep(draft.path, unfinished.encode(), Reason.CONFLICT)
    old_copy.write_text("x")
    for number in range(20):
        keep(draft.path, f"{first}# {number}".encode(), Reason.PASSED)
        keep(draft.path, f"y = {number}".encode(), Reason.DELETED)
    texts = [text for _reason, text in history(draft.path)]
    assert len(texts) == 5 + 5 + 1
    assert {first, other_way, unfinished, "x", "y = 19", f"{first}# 19"} <= set(texts)


def test_copies_from_the_first_release_are_listed_under_their_own_file(draft, home):
    kept = draft.path.parent / "kept"
    kept.mkdir()
    for name in ("sigmoid-20260301-101500-000001", "sigmoid-mine", "odds-20260301-101500-000001"):
        (kept / f"{name}.py").write_text(name)
    by_hand, released = versions_of(draft.path)
    assert (released.at, released.reason) == (datetime(2026, 3, 1, 10, 15, 0, 1).astimezone(), None)
    assert by_hand.path.stem == "sigmoid-mine"
    assert len(all_versions(home)) == 3


def test_the_name_of_a_version_gives_its_time_in_utc_and_its_reason(home):
    version = versions.version_at(home / "answers/kept/a-b.c-20270102-134600-000000Z-passed.py")
    assert version.original == home / "answers/a-b.c.py"
    assert (version.at, version.reason) == (datetime(2027, 1, 2, 13, 46, tzinfo=UTC), "passed")


@pytest.mark.parametrize("is_open", [True, False])
def test_restoring_keeps_what_it_replaces(learner, draft, home, is_open):
    write(draft, RIGHT, "later = 1")
    (learner if is_open else Learner(home)).restore(versions_of(draft.path)[0])
    assert draft.path.read_text() == RIGHT
    assert history(draft.path) == [(Reason.RESTORED, "later = 1"), (Reason.DELETED, RIGHT)]


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_starter_with_other_white_space_is_not_work(draft, language):
    text = starter_of("sigmoid").text_in(language)
    write(draft, "\ufeff" + text.replace("\n", " \r\n").replace("    ", "\t") + "\n")
    assert draft.is_starter
    assert not draft.reset()
    assert history(draft.path) == []


def test_a_starter_of_an_earlier_release_gives_way_to_the_present_one(learner, monkeypatch):
    starter = Starter(lambda code: "new", frozenset([fingerprint("old one")]))
    monkeypatch.setattr("classroom.learner.learner.starter_of", lambda exercise_id: starter)
    for found, left in (("old one\n", "new"), ("old one, edited", "old one, edited")):
        learner.answer_file("sigmoid").write_text(found)
        assert learner.answer_file("sigmoid").read_text() == left


def test_typing_a_long_name_loses_nothing():
    assert characters_lost("x = log_likelihood", "x = log_likelihoods + 1") == 0
    assert characters_lost("x = log_likelihood", "x = log") == len("log_likelihood")


def test_versions_kept_within_one_tick_of_the_clock_all_stay(draft, monkeypatch):
    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2030, 1, 1, tzinfo=UTC)

    monkeypatch.setattr(versions, "datetime", Stopped)
    for text in (b"first = 1", b"second = 2"):
        keep(draft.path, text, Reason.DELETED)
    assert [text for _reason, text in history(draft.path)] == ["second = 2", "first = 1"]


def test_kills_leave_no_pile_of_scratch_files(tmp_path, monkeypatch):
    path = tmp_path / "a.py"
    with monkeypatch.context() as killed:  # A killed process neither renames nor tidies up.
        killed.setattr(Path, "replace", lambda *_: None)
        killed.setattr(Path, "unlink", lambda *_, **__: None)
        for number in range(3):
            keep(path, b"x = %d" % number, Reason.PASSED)
    kept = keep(path, b"x = 3", Reason.PASSED)
    assert list(kept.parent.iterdir()) == [kept]
