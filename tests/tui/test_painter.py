import io
import random

import pyte
import pytest
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip

from tests.support.terminal import DOWN, F4, RIGHT, Terminal
from tui.render import theme
from tui.terminal.painter import Painter

SIZE = Size(24, 3)
STYLES = [
    {"color": "#e4e4e4"},
    {"color": "#5fd7af", "bold": True},
    {"color": "#123456", "bgcolor": "#1c1c1c", "italic": True, "underline": True},
    {"color": "bright_red", "bgcolor": "blue", "reverse": True},
    {"bgcolor": "#654321", "bold": True},
    {},
]
LEFT, PAGE_DOWN, CTRL_N = "\x1b[D", "\x1b[6~", "\x0e"


def console(colours="truecolor"):
    return Console(file=io.StringIO(), color_system=colours)


def cells(screen):
    return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]


def random_strip(chance, width, letters):
    texts = ("".join(chance.choices(letters, k=chance.randint(1, 9))) for _ in range(width))
    # New styles, because one keeps the codes of whichever colour system asked first.
    return Strip([Segment(text, Style(**chance.choice(STYLES))) for text in texts]).crop(0, width)


@pytest.mark.parametrize("colours", ["truecolor", "256", "standard"])
@pytest.mark.parametrize("letters", ["aaaa b⣿", "aaaa 漢"])
def test_the_terminal_shows_what_textual_would_have_written(colours, letters):
    chance, painter, output = random.Random(0), Painter(SIZE), console(colours)
    ours, theirs = pyte.Screen(*SIZE), pyte.Screen(*SIZE)
    for _ in range(150):
        x, y = chance.choice([0, 12]), chance.randrange(SIZE.height)
        strip = random_strip(chance, 12, letters)
        pyte.Stream(ours).feed(painter.paint([(x, y, strip)], output))
        pyte.Stream(theirs).feed(f"\x1b[{y + 1};{x + 1}H{strip.render(output)}")
        assert cells(ours) == cells(theirs)


def test_only_the_changed_cell_is_written_and_with_the_short_colour_code():
    painter = Painter(SIZE)

    def paint(text):
        return painter.paint([(2, 1, Strip([Segment(text, theme.ACCENT)]))], console())

    paint("threshold 0.50")
    assert paint("threshold 0.50") == ""
    assert paint("threshold 0.51") == "\x1b[2;16H\x1b[38;5;79m1\x1b[0m"


def test_a_combining_mark_is_written_with_its_letter():
    painter = Painter(SIZE)
    painter.paint([(0, 0, Strip([Segment("p\u0302 = 1")]))], console())
    assert "q\u0302 = 1" in painter.paint([(0, 0, Strip([Segment("q\u0302 = 1")]))], console())


def test_after_many_keys_the_screen_equals_a_fresh_paint(tmp_path):
    keys = [RIGHT] * 9 + [LEFT] * 4 + [DOWN, "?", "?", PAGE_DOWN]
    editor = "printf '\\033[?1049h\\033[2Jgone%.0s'"
    options = {"size": (120, 40), "cwd": tmp_path, "COLORTERM": "truecolor", "VISUAL": editor}
    with Terminal("open", "roc-lab", CLASIFICA_HOME=str(tmp_path), **options) as terminal:

        def same_when_painted_afresh():
            terminal.settle(0.7)
            before = cells(terminal.screen)
            terminal.screen.erase_in_display(2)
            for rows in (41, 40):
                terminal.child.setwinsize(rows, 120)
                terminal.settle(0.3)
            assert cells(terminal.screen) == before

        terminal.expect("Challenge")
        before = terminal.bytes_read
        terminal.send(RIGHT)
        terminal.expect("0.51")
        assert terminal.bytes_read - before < 6000
        for key in random.Random(0).choices(keys, k=40):
            terminal.send(key)
            terminal.settle(0.02)
        terminal.settle()
        if "Challenge" not in terminal.text:
            terminal.send("?")
        same_when_painted_afresh()
        terminal.send(CTRL_N)
        terminal.expect("f1 task")
        terminal.send("x = '漢字'\ry = [1,\r2]\x7f" + F4)
        same_when_painted_afresh()


def test_the_apps_output_goes_through_the_painter(tmp_path):
    options = {"size": (120, 40), "cwd": tmp_path, "COLORTERM": "truecolor"}
    with Terminal("open", "roc-lab", **options) as terminal:
        terminal.expect("Challenge")
        terminal.settle()
        assert terminal.bytes_read < 30_000  # Textual alone writes over 70,000.
