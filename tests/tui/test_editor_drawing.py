import random

from textual.widgets import TextArea

from tests.support.answers import answer

KEYS = [*'("#x)', "enter", "backspace", "up", "down", "shift+down", "end", "pagedown", "ctrl+z"]


async def test_remembered_lines_equal_lines_set_afresh(start):
    async with start("gaussian-nb") as session:
        await session.paste_over_all(answer("gaussian-nb", "vectorised"))
        editor = session.screen.editor
        await session.press("ctrl+home")
        for key in ['"'] * 3 + ["ctrl+z"] + random.Random(0).choices(KEYS, k=25):
            await session.press(key)
            remembered = editor.render_lines(editor.size.region)
            editor.refresh()
            assert remembered == TextArea.render_lines(editor, editor.size.region)


async def test_lines_look_as_textual_itself_would_set_them(start):
    async with start("odds-ratio") as session:
        await session.paste_over_all('x = max(1,\n2)  # Two.\ny = """a\nb"""\nif y: pass')
        editor = session.screen.editor
        # Onto a bracket whose partner is on the next line, and off it; then into a string.
        for keys in (["ctrl+home"], ["right"] * 7, ["right"], ['"'] * 3, ["ctrl+z"]):
            await session.press(*keys)
            ours = editor.render_lines(editor.size.region)
            TextArea._build_highlight_map(editor)
            editor.refresh()
            assert ours == TextArea.render_lines(editor, editor.size.region)


async def test_a_key_highlights_only_the_lines_in_view(start):
    async with start("odds-ratio") as session:
        await session.paste_over_all("x = 1\n" * 300)
        await session.press("2")
        highlighted = [row for row, spans in session.screen.editor._highlights.items() if spans]
        assert 0 < len(highlighted) <= 24


async def test_marked_lines_stay_until_the_text_changes(start):
    async with start("odds-ratio") as session:
        await session.paste_over_all("a = 1\nb = 2\nc = 3")
        for change in ("7", "ctrl+z"):
            session.screen.editor.mark_lines([1, 3, 4])
            await session.press("up", "down")
            assert "1▸ a = 1 2 b = 2 3▸ c = 3" in session.words
            assert session.text.count("▸") == 2
            await session.press(change)
            assert "▸" not in session.text
