"""Comments, find, completion and signatures, on the exercise screen."""

import re

from tests.support.answers import answer
from tests.support.terminal import F7, Terminal

CODE = "total = 0\nfor x in X:\n    total += x\nprint(Total)"


async def test_comments_go_on_and_off_in_one_step(start):
    async with start("odds-ratio") as session:
        editor = session.screen.editor
        await session.paste_over_all(CODE)
        await session.press("ctrl+slash")
        assert editor.text == CODE.replace("print", "# print")
        await session.press("ctrl+underscore", "ctrl+home", "shift+down", "shift+down", "#")
        assert editor.text == "# " + CODE.replace("for", "# for")
        await session.press("ctrl+z")
        assert editor.text == CODE
        await session.press("ctrl+end", "#")
        assert editor.text == CODE + "#"
        await session.press("f7", *"# New")
        assert editor.text == "# New"


async def test_find_goes_round_the_matches_and_changes_nothing(start):
    async with start("odds-ratio") as session:
        editor = session.screen.editor
        await session.paste_over_all(CODE)
        await session.press("ctrl+home", "ctrl+f", *"total")
        assert "Find total 1/3" in session.words
        await session.press("enter", "down", "down", "up")
        assert (editor.selected_text, editor.cursor_location[0]) == ("Total", 3)
        await session.press("(")
        assert "not found" in session.words
        await session.press("escape", "shift+f8", "X", "escape")
        assert (editor.text, editor.selected_text, editor.has_focus) == (CODE, "X", True)
        assert "Find" not in session.text


def test_the_keys_as_a_terminal_sends_them():
    with Terminal("open", "odds-ratio") as terminal:
        terminal.expect("odds_ratio")
        terminal.send(F7 + "first\x1f\rsecond\x1b[47;5u\x1b[19;2~sec")
        terminal.expect("1/1")
        assert "# first" in terminal.text
        assert "# second" in terminal.text


async def test_only_tab_accepts_a_name(start):
    async with start("odds-ratio") as session:
        editor = session.screen.editor
        await session.paste_over_all("x = ")
        await session.press(*"np.ze")
        assert "x = np.zeros" in session.text
        assert "tab zeros  zeros_like" in session.text
        await session.press("right", "enter", *"np.ze", "enter", *"np.ze", "tab", "tab")
        assert editor.text == "x = np.ze\nnp.ze\nnp.zeros    "
        await session.press("up")
        assert session.text.count("zeros") == 1


async def test_the_signature_shows_while_the_cursor_is_in_the_call(start):
    async with start("odds-ratio") as session:
        await session.paste_over_all("x = ")
        await session.press(*"np.clip(p, ")
        assert "np.clip(a, a_min, a_max)  Keeps each value within" in session.text
        await session.press("ctrl+l")
        assert "Deja cada valor" in session.text
        await session.press(")")
        assert "a_min" not in session.text
        await session.press("left")
        assert "a_min" in session.text


async def test_the_task_shows_until_the_code_needs_the_room(start):
    async with start("odds-ratio") as session:
        assert "Write two functions" in session.text
        await session.press("x", "enter")
        assert "Write two functions" in session.text
        await session.press(*["enter"] * 3)
        assert "Write two functions" not in session.text
    async with start("odds-ratio") as session:
        assert "Write two functions" not in session.text


async def test_the_task_names_an_import_that_works(start):
    async with start("odds") as session:
        await session.paste_over_all(answer("odds", "with_math"))
        await session.press("ctrl+r")
        await session.expect("Correct")
    async with start("odds-ratio", (140, 70)) as session:
        task = " ".join(session.screen.query_one("#task").text.split())
        example = re.search(r"as in (from odds import (\w+))", task)
        await session.paste_over_all(f"{example[1]}\nprint(callable({example[2]}), 6 * 7)")
        await session.press("f5")
        await session.expect("True 42")
