import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from coursekit.course.contents import course
from tui.app.course_app import ClasificaApp


class Session:
    """Textual's pilot, with the screen as text."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())

    @property
    def words(self):
        return " ".join(self.text.split())

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def paste_over_all(self, text):
        await self.press("f7")
        self.app.post_message(events.Paste(text))
        await self.until(lambda: self.screen.editor.text == text)

    async def click_on(self, text):
        y, line = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        await self.pilot.click(offset=(line.index(text), y))
        await self.pilot.pause()

    async def until(self, condition):
        for _ in range(1000):
            if condition():
                return
            await asyncio.sleep(0.02)
        pytest.fail(f"still waiting, with this on screen:\n{self.text}")

    async def expect(self, wanted):
        await self.until(lambda: wanted in self.words)


@pytest.fixture
def start(learner, sandbox):
    @asynccontextmanager
    async def started(item_id=None, size=(80, 24), **options):
        app = ClasificaApp(learner, sandbox, course().get(item_id), **options)
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            yield Session(pilot)

    return started
