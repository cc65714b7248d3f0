import random

from tests.support.answers import answer

KEYS = [*'("#x)', "enter", "backspace", "up", "down", "shift+down", "end", "pagedown", "ctrl+z"]


async def test_remembered_lines_equal_lines_set_afresh(start):
    async with start("gaussian-nb") as session:
        await session.paste_over_all(answer("gaussian-nb", "vectorised"))
        editor = session.screen.editor
        await session.press("ctrl+home")
        for key in ['"'] * 3 + ["ctrl+z"] + random.Random(0).choices(KEYS, k=25):
            await session.press(key)
            rows = range(editor.size.height)
            remembered = [editor.render_line(y).crop(0, editor.size.width) for y in rows]
            editor.notify_style_update()
            assert remembered == [editor.render_line(y).crop(0, editor.size.width) for y in rows]
