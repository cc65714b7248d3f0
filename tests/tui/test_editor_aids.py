"""Comments, find, completion and signatures, on the exercise screen."""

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
