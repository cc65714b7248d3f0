import os
import random

import pytest
from textual._compositor import Compositor
from textual.geometry import Region

from coursekit.course.contents import course
from tests.support.terminal import Terminal


@pytest.mark.parametrize("item_id", [None, "naive-bayes", "text-lab", "gaussian-nb"])
async def test_what_is_drawn_is_what_textual_would_draw(start, item_id):
    chance = random.Random(0)
    async with start() as session:
        session.app.open(course().get(item_id))
        session.app.notify("This covers part of the screen.")
        await session.pilot.pause()
        compositor = session.app.screen._compositor
        whole = compositor.size.region
        expected = Compositor._render_chops(compositor, whole, lambda y: True)
        assert compositor._render_chops(whole, lambda y: True) == expected
        for _ in range(20):
            corner = chance.randrange(whole.width), chance.randrange(whole.height)
            crop = Region(*corner, chance.randint(1, 40), chance.randint(1, 9)).intersection(whole)
            chops = compositor._render_chops(crop, lambda y: y % 2 == 0)
            for y in filter(lambda y: y % 2 == 0, crop.line_range):
                for x, strip in expected[y].items():
                    if x < crop.right and x + strip.cell_length > crop.x:
                        assert chops[y][x] == strip


def test_the_first_paint_is_of_the_whole_screen(home):
    with Terminal("open", "gaussian-nb", "--lang", "en") as terminal:
        written = b""
        while b"help" not in written:  # The key bar, which is the last line.
            written += os.read(terminal.child.child_fd, 1 << 16)
    assert b"GaussianNB" in written.partition(b"help")[0]
