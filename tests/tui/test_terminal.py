"""The installed command, in a real pseudo-terminal."""

import signal
import sys

import pytest

from classroom.learner.home import answer_path
from tests.support.answers import answer
from tests.support.terminal import (
    CLASIFICA,
    CTRL_R,
    DOWN,
    F4,
    F5,
    F7,
    RIGHT,
    Terminal,
    is_gone,
    wait_until,
)


def test_a_first_visit_and_a_return_to_the_same_step():
    with Terminal() as terminal:
        terminal.expect("Español")
        terminal.send(DOWN + "\r")
        terminal.expect("Empieza aquí")
        terminal.send("\r")
        terminal.expect("1/16")
        terminal.send(RIGHT * 2)
        terminal.expect("3/16")
        assert terminal.quit() == 0
    with Terminal() as terminal:
        terminal.expect("3/16")


def test_the_roc_lab_repaints_correctly_and_then_falls_silent():
    with Terminal("open", "roc-lab") as terminal:
        terminal.expect("AUC 0.872")
        terminal.expect("TN 192")
        terminal.send("\x1b[D" * 20)
        terminal.expect("TN 156")
        terminal.settle(0.8)
        in_steps = terminal.text
        assert not terminal.read(1)
        terminal.send("?")
        terminal.expect("Keys here")
        terminal.send("?")
        terminal.expect("TN 156")
        terminal.settle()
        assert terminal.text == in_steps


def test_paste_and_check():
    with Terminal("open", "gaussian-nb") as terminal:
        terminal.expect("class GaussianNB")
        terminal.send(F7)
        terminal.paste(answer("gaussian-nb", "vectorised"))
        terminal.send(CTRL_R)
        terminal.expect("Correct:")


def test_keys_that_arrive_in_one_burst_keep_their_order(home):
    with Terminal("open", "odds-ratio") as terminal:
        terminal.expect("def odds_ratio")
        terminal.send("\x1bOP")
        terminal.expect("Write two functions")
        terminal.send("\x1bOP" + F7 + "ab\x7fc\x1b[D-\x1b[F:\rd")
        assert terminal.quit() == 0
    assert answer_path(home, "odds-ratio").read_text() == "a-c:\n    d"


def test_a_draft_is_saved_without_being_asked(home):
    with Terminal("open", "odds-ratio") as terminal:
        terminal.expect("def odds_ratio")
        terminal.send("return 12345")
        wait_until(lambda: "return 12345" in answer_path(home, "odds-ratio").read_text())


@pytest.mark.parametrize("ending", ["hang-up", "unheard hang-up", signal.SIGHUP, signal.SIGTERM])
def test_losing_the_connection_keeps_the_draft_and_leaves_no_process(home, ending):
    # A shell that ignores the signal keeps it from the app, as some SSH servers do.
    shell = ("-c", f"trap '' HUP; {CLASIFICA} open odds-ratio; true")
    unheard = ending == "unheard hang-up"
    with Terminal(*shell, command="sh") if unheard else Terminal("open", "odds-ratio") as terminal:
        terminal.expect("def odds_ratio")
        terminal.send("while True: pass" + CTRL_R)
        terminal.expect("Checking…")
        wait_until(lambda: len(terminal.process.children(recursive=True)) >= 3 + unheard)
        processes = [terminal.process, *terminal.process.children(recursive=True)]
        terminal.send(" # last words")
        terminal.expect("last words")
        if isinstance(ending, str):
            terminal.hang_up()
        else:
            terminal.process.send_signal(ending)
        wait_until(lambda: all(map(is_gone, processes)), seconds=3)
    with Terminal() as terminal:
        terminal.expect("while True: pass # last words")


def test_kill_9_leaves_no_helper():
    with Terminal("open", "gaussian-nb") as terminal:
        terminal.expect("class GaussianNB")
        terminal.send(F5)
        wait_until(lambda: len(terminal.process.children()) == 2)
        helpers = terminal.process.children(recursive=True)
        terminal.process.kill()
        wait_until(lambda: all(map(is_gone, helpers)), seconds=3)


def test_the_learners_own_editor(home, tmp_path):
    editor = tmp_path / "my editor.py"
    editor.write_text("import sys; open(sys.argv[1], 'w').write('# from my editor')")
    with Terminal("open", "odds-ratio", EDITOR=f"{sys.executable} '{editor}'") as terminal:
        terminal.expect("def odds_ratio")
        terminal.send("return 1" + F4)
        terminal.expect("# from my editor")
    (kept,) = (home / "answers" / "kept").iterdir()
    assert "return 1" in kept.read_text()


def test_ctrl_c_in_the_learners_editor_does_not_end_the_app():
    editor = "sh -c 'echo editing; exec sleep 30'"
    with Terminal("open", "odds-ratio", EDITOR=editor) as terminal:
        terminal.expect("def odds_ratio")
        terminal.send(F4)
        terminal.expect("editing")
        terminal.child.sendintr()
        terminal.settle(0.5)
        terminal.send("still_here")
        terminal.expect("    still_here")


def test_an_editor_that_does_not_exist():
    with Terminal("open", "odds-ratio", EDITOR="no-such-editor") as terminal:
        terminal.expect("def odds_ratio")
        terminal.send(F4)
        terminal.expect("Could not start")
        assert terminal.quit() == 0


def test_bytes_that_are_not_utf8_do_not_end_the_app():
    with Terminal("open", "roc") as terminal:
        terminal.expect("A score for every case")
        terminal.send(b"\xf1\xff")
        terminal.settle()
        terminal.send(RIGHT)
        terminal.expect("Two rates")


def test_a_draft_that_cannot_be_saved_is_printed_on_the_way_out(home):
    home.write_text("in the way")
    with Terminal("open", "odds-ratio") as terminal:
        terminal.expect("Cannot save")
        terminal.send("return 777\x11")
        terminal.expect("could not be saved")
        terminal.screen.reset()
        terminal.quit()
        assert "return 777" in terminal.text


def test_an_error_of_our_own_saves_the_draft_and_leaves_a_log(home):
    script = (
        "import sys, tui.cli.main, tui.screens.exercise as e\n"
        "e.ExerciseScreen.action_check = lambda self: 1 / 0\n"
        "sys.exit(tui.cli.main.main(['open', 'odds-ratio']))"
    )
    with Terminal("-c", script, command=sys.executable) as terminal:
        terminal.expect("def odds_ratio")
        terminal.send("return 99" + CTRL_R)
        terminal.expect("error of its own")
        wait_until(lambda: not terminal.child.isalive())
    assert "ZeroDivisionError" in (home / "error.log").read_text()
    assert "return 99" in answer_path(home, "odds-ratio").read_text()
