import shutil
import threading

from textual import events

from classroom.learner.home import answer_path
from coursekit.course.contents import course
from coursekit.grading import failure
from tests.support.answers import answer

CORRECT = answer("odds-ratio", "with_math")


async def test_from_starter_to_pass_by_way_of_a_named_mistake(start, learner):
    async with start("odds-ratio") as session:
        await session.press(*"return beta", "asterisk", *"delta", "ctrl+r")
        await session.expect("This is the change in the log-odds")
        assert "beta = 0.5 delta = 3" in session.words
        assert "yours: 1.5" in session.words
        assert "expected: 4.482" in session.words
        await session.press("f9")
        assert "The odds ratio" in session.text
        await session.press("escape")
        await session.paste_over_all(CORRECT)
        await session.press("ctrl+r")
        await session.expect("Correct:")
        assert learner.done() == {"odds-ratio"}
        await session.press("ctrl+n")
        assert "Clasifica › 9 " in session.text


async def test_the_task_is_one_key_away_and_beside_the_code_when_there_is_room(start):
    async with start("odds-ratio") as session:
        assert "exposed group" not in session.words
        await session.press("f1")
        assert "exposed group" in session.words
        await session.press("escape")
        assert "def odds_ratio" in session.text
    async with start("odds-ratio", size=(140, 45)) as session:
        await session.expect("Write two functions")
        assert "def odds_ratio" in session.text


async def test_hints_come_one_at_a_time(start):
    async with start("gaussian-nb") as session:
        await session.press("f2")
        assert "Hint 1/3" in session.text
        assert "Hint 2/3" not in session.text
        await session.press("f2", "f2")
        assert "Hint 3/3" in session.text


async def test_editing_indents_dedents_and_undoes(start):
    async with start("odds-ratio") as session:
        editor = session.screen.editor
        await session.paste_over_all("def f():")
        await session.press("enter", *"if x", "colon", "enter", *"pass", "enter", "y")
        assert editor.text == "def f():\n    if x:\n        pass\n    y"
        await session.press("tab", "backspace", "backspace", "backspace", "shift+tab")
        assert editor.text.endswith("pass\ny")
        await session.press("f7", "tab")
        assert editor.text == "    def f():\n        if x:\n            pass\n    y"
        await session.press("ctrl+z")
        assert editor.text == "def f():\n    if x:\n        pass\ny"


async def test_code_is_highlighted(start):
    async with start("odds-ratio") as session:
        line = session.screen.editor.render_line(0)
        colours = {segment.text.strip(): segment.style.color for segment in line}
        assert colours["import"] != colours["math"]


async def test_run_shows_output_as_text_and_compares_with_scikit_learn(start):
    async with start("gaussian-nb") as session:
        await session.press("f5")
        await session.expect("scikit-learn: [[0.5215")
        await session.paste_over_all("if __name__ == '__main__': print('[b]' + 'x[/i]')")
        await session.press("f5")
        await session.expect("[b]x[/i]")


async def test_an_error_takes_the_cursor_to_its_line(start):
    async with start("odds-ratio") as session:
        await session.paste_over_all("a = 1\nb = a / 0\nc = 3\n")
        await session.press("ctrl+r")
        await session.expect("Line 2: Your code raised ZeroDivisionError")
        await session.until(lambda: session.screen.editor.cursor_location == (1, 0))


async def test_typing_goes_on_during_an_endless_loop(start):
    async with start("odds-ratio") as session:
        await session.paste_over_all("while True: pass  # ")
        await session.press("ctrl+r", *"live")
        await session.expect("Checking…")
        assert "# live" in session.text
        await session.press("ctrl+c")
        assert "Stopped." in session.text


async def test_another_editors_save_appears_and_is_not_rewritten(start, home):
    path = answer_path(home, "odds-ratio")
    async with start("odds-ratio") as session:
        path.write_bytes(b"\xef\xbb\xbf# from \x1b[31melsewhere\r\nx = 1\n")
        await session.expect("# from �[31melsewhere")
        await session.press("escape")
    assert path.read_bytes() == b"\xef\xbb\xbf# from \x1b[31melsewhere\r\nx = 1\n"


async def test_an_unwritable_folder_is_reported_and_the_draft_stays(start, home):
    async with start("odds-ratio") as session:
        shutil.rmtree(home / "answers")
        (home / "answers").write_text("in the way")
        await session.paste_over_all(CORRECT)
        await session.expect("Cannot save")
        await session.press("ctrl+r")
        await session.expect("Correct:")
        await session.press("escape", "ctrl+q")
        await session.expect("could not be saved")
        session.app.clear_notifications()
        session.app.open(course()["odds-ratio"])
        await session.expect("Your text is still here")  # A notice covers the first line.
        assert session.screen.editor.text == CORRECT
        (home / "answers").unlink()
        await session.until(lambda: "Your text is still here" not in session.words)
    assert answer_path(home, "odds-ratio").read_text() == CORRECT


async def test_a_huge_paste_is_refused(start):
    async with start("odds-ratio") as session:
        before = session.screen.editor.text
        session.app.post_message(events.Paste("#" * 300_000))
        await session.expect("Nothing was pasted")
        assert session.screen.editor.text == before


async def test_undoing_a_long_paste_and_redoing_a_clearing(start):
    async with start("gaussian-nb") as session:
        await session.press("f7", "backspace", "ctrl+z", "ctrl+y")
        await session.paste_over_all("x = 1\n" * 41)
        await session.press("ctrl+z")
        assert session.screen.editor.text == ""


async def test_ctrl_c_stops_a_run_even_with_text_selected(start):
    async with start("odds-ratio") as session:
        await session.paste_over_all("while True: pass")
        await session.press("f5", "f7", "ctrl+c")
        await session.expect("Stopped.")


async def test_a_verdict_follows_the_language_and_says_when_it_is_out_of_date(start):
    async with start("odds-ratio") as session:
        await session.paste_over_all(CORRECT)
        await session.press("ctrl+r")
        await session.expect("^n continue")
        await session.press("x")
        await session.expect("from before your last edit")
        assert "^n continue" not in session.words
        await session.press("backspace", "ctrl+l")
        await session.expect("Correcto:")
        assert "^n seguir" in session.words


async def test_the_verdict_does_not_wait_for_a_slow_diagnosis(start, monkeypatch):
    released, diagnose = threading.Event(), failure.diagnose
    monkeypatch.setattr(failure, "diagnose", lambda *all: released.wait(20) and diagnose(*all))
    async with start("sigmoid") as session:
        await session.paste_over_all(
            "import numpy as np\ndef sigmoid(z): return 1 / (1 + np.exp(z))"
        )
        await session.press("ctrl+r")
        await session.expect("Not right yet")
        assert "✗ values" in session.words
        released.set()
        await session.expect("runs backwards")


async def test_causes_listed_under_an_error_have_one_bullet_each(start):
    async with start("precision-recall") as session:
        await session.paste_over_all(
            "def precision_recall(y, p):\n"
            "    tp = int((y * p).sum())\n"
            "    return tp / int(p.sum()), tp / int(y.sum())\n"
        )
        await session.press("ctrl+r")
        await session.expect("• Your")
        assert "• •" not in session.words
