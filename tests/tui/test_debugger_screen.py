"""Stepping through an answer or an example, in the app and from the command line."""

from tests.tui.test_cli import clasifica
from tests.tui.test_snapshots import LOOPED_BRIER

WRONG = LOOPED_BRIER.replace("+=", "=")
WITH_BREAKPOINT = """\
def brier_score(y_true, p):
    gaps = p - y_true
    breakpoint()
    return (gaps**2).mean()
"""


async def test_one_key_steps_through_the_failing_case_and_is_no_attempt(start, learner):
    async with start("brier") as session:
        await session.paste_over_all(WRONG)
        await session.press("ctrl+d")
        await session.expect("the case begins")
        await session.press("right", "right", "right", "left")
        assert "› 2 total = 0" in session.words
        assert "• total int 0" in session.words
        await session.press("down", "down", "down")
        assert "brier_score returns" in session.words
        await session.press("end")
        assert "✗ expected" in session.words
        await session.press("space")
        await session.expect("› 4▸")
        await session.press("f10")
        assert session.screen.editor.text == WRONG
    assert not learner.record.query("SELECT * FROM attempts").fetchall()


async def test_the_prompt_keeps_its_state_and_history_through_a_loop_and_a_visit(start):
    async with start("brier") as session:
        await session.press("f10", "enter", *"a=6*7", "enter", *"while 1:a=0", "enter")
        await session.expect("Running…")
        await session.expect("^c stop")
        await session.press("ctrl+c")
        await session.expect("Stopped. Your variables are as they were")
        await session.press("escape", "escape", "f10", "enter", *"a", "enter")
        await session.expect(">>> a 42")
        await session.press("f10", "space", "f10", "enter", "up", "up")
        await session.expect(">>> while 1:a=0")


async def test_a_breakpoint_leads_there_and_does_no_harm(start, learner):
    async with start("brier") as session:
        await session.paste_over_all(WITH_BREAKPOINT)
        await session.until(lambda: "✓" in session.text)  # The quiet check.
        assert "Step through" not in session.text
        await session.press("ctrl+r")
        await session.expect("at the breakpoint on line 3")
        await session.press("escape")
        await session.expect("Correct")
    assert "brier" in learner.done()


async def test_variables_that_do_not_fit_are_a_key_away(start):
    names = "".join(f"    v{n} = {n}\n" for n in range(30))
    async with start("brier") as session:
        await session.paste_over_all(f"def brier_score(y_true, p):\n{names}    return v3 / v0\n")
        await session.press("f10")
        await session.expect("ZeroDivisionError")
        assert "v3 int 3" in session.words
        assert "more (tab): y_true, p, v1," in session.words
        await session.press("tab")
        await session.expect("v1 int 1")


async def test_an_example_is_stepped_through(start):
    async with start("roc") as session:
        await session.press("end", "r", "f10")
        await session.expect("step 1/")
        await session.press("end", "enter", *"__name__", "enter")
        await session.expect("'__main__'")


def test_check_prints_the_steps_before_the_verdict(tmp_path):
    (file := tmp_path / "a.py").write_text(WRONG)
    plain, traced = (clasifica("check", "brier", str(file), *more) for more in ([], ["--trace"]))
    assert traced.returncode == 1
    assert traced.stdout.endswith(plain.stdout)
    words = " ".join(traced.stdout.split())
    assert "after line 2 · in brier_score 2 | total = 0 total int 0" in words


def test_check_says_where_a_breakpoint_leads(tmp_path):
    (file := tmp_path / "a.py").write_text(WITH_BREAKPOINT)
    checked = clasifica("check", "brier", str(file))
    assert checked.returncode == 0
    assert "--trace" in checked.stderr
