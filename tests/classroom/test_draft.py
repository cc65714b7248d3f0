import errno
import os

import pytest

from classroom.learner.draft import Draft
from classroom.learner.home import answer_path
from classroom.learner.learner import starter_of
from classroom.learner.reserve import Reserve
from classroom.learner.versions import versions_of
from coursekit.course.exercise import all_exercises
from coursekit.i18n import set_language


@pytest.fixture
def open_draft(home):
    def opened():
        draft = Draft(answer_path(home, "odds-ratio"), starter_of("odds-ratio"), Reserve(home))
        draft.sync()
        return draft

    return opened


def write(draft, text):
    draft.text = text
    return draft.sync()


def everything_on_disk(home):
    return {path.read_text() for path in home.rglob("*.py")}


def test_a_draft_starts_as_the_starter_and_comes_back_as_left(open_draft, home):
    draft = open_draft()
    assert draft.path.read_text() == all_exercises()["odds-ratio"].text.starter
    write(draft, "año = 1")
    assert open_draft().text == "año = 1"
    assert everything_on_disk(home) == {"año = 1"}


def test_two_copies_typing_at_once_both_keep_their_text(open_draft, home):
    first, second = open_draft(), open_draft()
    write(first, "first")
    assert write(second, "second").kept.read_text() == "first"
    assert first.sync().reloaded
    assert first.text == "second"
    assert everything_on_disk(home) == {"first", "second"}


def test_an_editor_with_a_stale_buffer_does_not_erase_what_was_typed(open_draft, home):
    draft = open_draft()
    write(draft, "typed here")
    draft.path.write_text("from elsewhere")
    assert draft.sync().kept.read_text() == "typed here"
    assert draft.text == "from elsewhere"


def test_changes_that_replace_nothing_leave_no_copies(open_draft, home):
    draft = open_draft()
    write(draft, "a = 1\n")
    draft.path.write_text("a = 1\nb = 2\n")
    draft.sync()
    assert everything_on_disk(home) == {"a = 1\nb = 2\n"}


def test_a_deleted_file_is_written_again(open_draft):
    draft = open_draft()
    write(draft, "mine")
    draft.path.unlink()
    draft.sync()
    assert not draft.path.exists(), "another editor may be halfway through saving it"
    draft.sync()
    assert draft.path.read_text() == "mine"


def test_a_full_disk_leaves_the_old_file_and_the_new_text(open_draft, monkeypatch):
    draft = open_draft()
    write(draft, "old")

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            write(draft, "new")
    assert (draft.path.read_text(), draft.text, draft.unsaved) == ("old", "new", True)
    draft.sync()
    assert draft.path.read_text() == "new"


def test_a_file_that_is_not_utf8_is_kept_when_it_is_edited(open_draft):
    original = "# año".encode("cp1252")
    open_draft().path.write_bytes(original)
    draft = open_draft()
    assert draft.source == original
    write(draft, draft.text + "!")
    write(draft, draft.text + "!")
    assert [version.path.read_bytes() for version in versions_of(draft.path)] == [original]


def test_an_oversized_file_is_never_overwritten(open_draft):
    draft = open_draft()
    draft.path.write_bytes(b"#" * 300_000)
    with pytest.raises(OSError, match="at most 256 KB"):
        write(draft, "small")
    assert draft.path.stat().st_size == 300_000


@pytest.mark.unix
def test_a_link_and_its_permissions_survive(open_draft, tmp_path):
    draft, target = open_draft(), tmp_path / "mine.py"
    target.write_text("linked")
    target.chmod(0o640)
    draft.path.unlink()
    draft.path.symlink_to(target)
    write(open_draft(), "edited")
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("edited", 0o640)


def test_only_an_untouched_starter_follows_the_language(open_draft):
    draft = open_draft()
    set_language("es")
    draft.follow_language()
    assert "momios" in draft.text
    write(draft, draft.text + "# mío")
    set_language("en")
    draft.follow_language()
    assert draft.text.endswith("# mío")


def test_a_save_that_lands_during_ours_is_kept(open_draft, monkeypatch):
    draft = open_draft()
    monkeypatch.setattr(os, "fsync", lambda descriptor: draft.path.write_text("theirs"))
    assert write(draft, "ours").kept.read_text() == "theirs"


def test_a_declared_encoding_is_honoured(open_draft):
    original = "# coding: latin-1\naño = 1\n".encode("latin-1")
    open_draft().path.write_bytes(original)
    draft = open_draft()
    write(draft, draft.text + "x")
    assert draft.path.read_bytes() == original + b"x"


def test_typed_text_is_kept_even_if_its_letters_all_occur_in_the_other_version(open_draft):
    draft = open_draft()
    write(draft, "return beta\n")
    draft.path.write_text("return b * exp(theta)\n")
    assert draft.sync().kept.read_text() == "return beta\n"


@pytest.mark.parametrize("name", ["base64", "rot13", "utf-16", "no-such-thing"])
def test_a_coding_comment_that_python_could_not_use_still_saves(open_draft, name):
    text = f"# coding: {name}\nx = 1\n"
    write(open_draft(), text)
    assert open_draft().text == text
