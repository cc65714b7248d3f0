import errno
import os
import random
from unittest.mock import Mock

import pytest

from classroom.learner.exporting import export_work
from classroom.learner.learner import Learner
from classroom.learner.reserve import RESERVE_BYTES, Held, Reserve
from classroom.learner.versions import Reason, versions_of
from coursekit.grading.verdict import Status, Verdict
from tests.support.disk import ImitationDisk, small_disk

SAVED, TYPED = "saved = 1\n", "typed = 'año'\n"


@pytest.fixture(params=["real", "imitation"])
def disk(request, tmp_path, monkeypatch):
    if request.param == "imitation":
        yield ImitationDisk(tmp_path / "disk", monkeypatch)
    else:
        with small_disk(tmp_path / "disk") as real:
            yield real


@pytest.fixture
def cut_off(disk):
    """A learner who passes on a full disk, types on, and never gets to close the app."""
    learner = Learner(disk.folder / "home")
    learner.reserve.set_aside()
    learner.record.visit("sigmoid")
    draft = learner.draft("sigmoid")
    draft.text = SAVED
    draft.sync()
    disk.fill()
    draft.text = "passing = 1\n"
    learner.save_drafts()
    learner.record_verdict("sigmoid", Verdict(Status.PASSED, ""), draft.source)
    disk.fill()  # Whatever filled it takes any space that comes free.
    draft.text = TYPED
    assert learner.save_drafts() == [draft]
    assert (draft.path.read_text(), draft.is_in_reserve) == (SAVED, True)
    return learner


def test_an_export_from_a_full_disk_has_all_the_work(cut_off):
    export, _remarks = export_work(cut_off.home)
    assert export.missing == []
    assert export.files["answers/sigmoid.py"] == TYPED.encode()
    assert b"passing = 1\n" in export.files.values()
    assert [row["status"] for row in export.tables["attempts"]] == ["passed"]


@pytest.mark.parametrize("is_still_full", [True, False])
def test_the_work_is_there_on_coming_back(disk, cut_off, is_still_full):
    if not is_still_full:
        disk.free()
    back = Learner(cut_off.home)
    draft = back.draft("sigmoid")
    if is_still_full:
        assert (draft.text, back.done()) == (TYPED, {"sigmoid"})
        disk.free()
    draft.sync()
    back.close()
    assert (draft.text, draft.path.read_text()) == (TYPED, TYPED)
    passed = [v.path.read_text() for v in versions_of(draft.path) if v.reason is Reason.PASSED]
    assert passed == ["passing = 1\n"]
    assert back.reserve.read() == Held()
    assert len(export_work(back.home)[0].tables["attempts"]) == 1


def test_a_file_edited_since_is_not_replaced_from_the_reserve(disk, cut_off):
    disk.free()
    path = cut_off.answer_file("sigmoid")
    path.write_text("newer = 1")
    Learner(cut_off.home).close()
    assert path.read_text() == "newer = 1"
    assert TYPED in [version.path.read_text() for version in versions_of(path)]


def test_undoing_back_to_the_saved_text_reaches_the_reserve_too(cut_off):
    draft = cut_off.draft("sigmoid")
    draft.text = SAVED
    with pytest.raises(OSError, match="No space"):
        draft.sync()
    assert export_work(cut_off.home)[0].files["answers/sigmoid.py"] == SAVED.encode()


def test_the_largest_answer_fits_in_the_reserve(disk, cut_off):
    draft = cut_off.draft("sigmoid")
    draft.text = "".join(random.Random(0).choices([chr(c) for c in range(32, 127)], k=256 << 10))
    cut_off.save_drafts()
    assert export_work(cut_off.home)[0].files["answers/sigmoid.py"] == draft.text.encode()
    assert (cut_off.home / ".reserve").stat().st_size == RESERVE_BYTES


def test_what_the_reserve_cannot_take_is_named_until_it_is_saved(disk, cut_off, monkeypatch):
    def refuse(self, data):
        raise OSError

    draft = cut_off.draft("odds")
    draft.text = "too much"
    with monkeypatch.context() as patch:
        patch.setattr(Reserve, "_write", refuse)
        cut_off.save_drafts()
    disk.free()
    (missing,) = export_work(cut_off.home)[0].missing
    assert "The last changes to answers/odds.py are missing" in missing
    assert cut_off.save_drafts() == []
    assert export_work(cut_off.home)[0].missing == []


def test_the_reserve_leaves_half_of_a_nearly_full_disk_and_grows_later(home, monkeypatch):
    reserve, file = Reserve(home), home / ".reserve"
    for space, expected in ((40_000, 20_000), (40_000, 20_000), (1 << 30, RESERVE_BYTES)):
        free = space - (file.stat().st_size if file.exists() else 0)
        monkeypatch.setattr("shutil.disk_usage", Mock(return_value=Mock(free=free)))
        reserve.set_aside()
        assert file.stat().st_size == expected


def test_where_writing_in_place_needs_space_the_reserve_gives_some_back(home, monkeypatch):
    reserve, path = Reserve(home), home / "answers" / "sigmoid.py"
    reserve.set_aside()

    def sync_if_there_is_space(descriptor):
        if os.fstat(descriptor).st_size == RESERVE_BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", sync_if_there_is_space)
    assert reserve.hold(path, b"typed")
    assert reserve.waiting(path) == b"typed"
