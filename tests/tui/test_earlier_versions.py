"""The ways to lose an answer, with real keys in a real terminal, and the way back."""

import pytest

from classroom.learner.versions import Reason, keep, versions_of
from tests.support.terminal import Terminal, wait_until

CTRL_P, CTRL_R, CTRL_Z, F7, ESCAPE = "\x10", "\x12", "\x1a", "\x1b[18~", "\x1b"
BRIER = "def brier_score(y_true, p):\n    return ((p - y_true) ** 2).mean()\n"


def open_versions(terminal):
    terminal.send(CTRL_P)
    terminal.expect("Search and commands")
    terminal.send("earlier versions\r")
    terminal.expect("restore")


def test_pass_select_all_space_escape(learner):
    answer = learner.answer_file("brier")
    with Terminal("open", "brier") as terminal:
        terminal.expect("def brier_score")
        terminal.send(f"{F7}\x1b[200~{BRIER}\x1b[201~{CTRL_R}")
        terminal.expect("continue")
        terminal.send(F7 + " " + ESCAPE)
        wait_until(lambda: answer.read_text() == " ")
        terminal.expect("Mastery")
        open_versions(terminal)
        terminal.expect("Passed")
        terminal.expect("** 2).mean()")
        terminal.send("\r")
        wait_until(lambda: answer.read_text() == BRIER)


def test_an_outside_save_then_undo_then_typing(learner):
    answer = learner.answer_file("brier")
    with Terminal("open", "brier") as terminal:
        terminal.expect("def brier_score")
        answer.write_text("from_outside = 1\n")
        terminal.expect("from_outside")
        terminal.send(CTRL_Z + "typed_on")
        wait_until(lambda: "typed_on" in answer.read_text())
        open_versions(terminal)
        terminal.expect("from_outside")
        terminal.send("\r")
        terminal.expect("Restored")
        wait_until(lambda: answer.read_text() == "from_outside = 1\n")
    assert "typed_on" in versions_of(answer)[0].path.read_text()


def test_watch_keeps_a_pass(learner):
    answer = learner.answer_file("brier")
    with Terminal("watch") as terminal:
        terminal.expect("Watching")
        answer.write_text(BRIER)
        terminal.expect("✓")
    assert [(v.reason, v.path.read_text()) for v in versions_of(answer)] == [("passed", BRIER)]


async def test_the_open_file_comes_first_and_a_restore_can_be_undone(start, learner):
    keep(learner.answer_file("brier"), b"of_brier = '[bold]\x1b'\n", Reason.DELETED)
    keep(learner.answer_file("odds"), b"of_odds = 1\n", Reason.CONFLICT)
    async with start("brier") as session:
        await session.paste_over_all("mine = 1")
        await session.press("ctrl+p", *"earlier v", "enter")
        await session.expect("+ 1 of_brier = '[bold]\ufffd'")
        await session.click_on("Conflict in an import")
        await session.expect("of_odds")
        await session.press("up", "enter")
        assert session.screen.editor.text.startswith("of_brier")
        await session.press("ctrl+z")
        assert session.screen.editor.text == "mine = 1"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda path: path.unlink(), "No such file"), (lambda p: p.write_text("#" * 300_000), "256")],
)
async def test_a_version_that_cannot_be_used_changes_nothing(start, learner, spoil, cause):
    version = keep(learner.answer_file("brier"), b"old = 1\n", Reason.DELETED)
    async with start("brier") as session:
        await session.press("ctrl+p", *"earlier v", "enter")
        spoil(version)
        await session.press("enter")
        await session.expect("Nothing was restored")
        assert cause in session.words
    assert learner.draft("brier").is_starter


async def test_with_no_versions_it_says_what_will_be_there(start):
    async with start() as session:
        await session.press("ctrl+p", *"earlier v", "enter", "down", "enter")
        await session.expect("None yet")
