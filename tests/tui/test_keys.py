"""The tables of keys, and the order in which keys act."""

import asyncio

import pytest
from textual import events
from textual._xterm_parser import XTermParser

from coursekit.course.contents import course
from tui.screens.lesson import LessonScreen


def burst(session, *keys):
    """All in the app's queue before the first is handled, as when they come in one packet."""
    for key in keys:
        session.app.post_message(events.Key(key, key if len(key) == 1 else None))


async def test_in_vs_code_the_keys_that_it_passes_on_are_shown_and_work(start, monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with start("brier", (140, 45)) as session:
        assert "^r check shift+f4 run ^t task f2 hint shift+f2 plot" in session.words
        await session.press("f8")
        assert "f5 ctrl+g shift+f4 Run the file" in session.words
        await session.press("escape", "shift+f1")
        assert "Search and commands" in session.text
    async with start("brier") as session:
        await session.expect("ctrl+t shows the whole task")


@pytest.mark.parametrize(
    ("sent", "key"),
    [("1;2P", "f1"), ("1;2Q", "f2"), ("1;2S", "f4"), ("18;2~", "f7"), ("24;2~", "f12")],
)
def test_textual_reads_xterms_shifted_function_keys(sent, key):
    assert [event.key for event in XTermParser().feed(f"\x1b[{sent}")] == [f"shift+{key}"]


@pytest.mark.parametrize("item", [None, "brier", "text-lab"])
async def test_a_burst_opens_the_palette_types_corrects_and_chooses(start, item):
    async with start(item) as session:
        burst(session, "ctrl+p", *"lox", "backspace", "s", "home", "g", "enter")
        await session.expect("Clasifica › Glossary")


async def test_a_burst_moves_between_a_labs_text_and_its_other_controls(start):
    async with start("text-lab") as session:
        state = session.screen.state
        box = state.controls[0].key
        await session.press("f4")
        burst(session, "ctrl+u", *"ab", "down", "c", "left", "r")
        await session.until(lambda: state.settings[box] == "arb")
        await session.expect("Challenge 2/")


@pytest.mark.parametrize("before", [[], ["x"]])
async def test_a_key_waits_for_a_screen_that_opens_just_ahead_of_it(start, before, monkeypatch):
    async def dawdle(screen):
        for _ in range(100):
            await asyncio.sleep(0)

    monkeypatch.setattr(LessonScreen, "on_compose", dawdle, raising=False)
    async with start() as session:
        await session.press(*before)
        opened = asyncio.Event()

        async def open_lesson():  # As a click does, while the key waits for the screen's queue.
            await opened.wait()
            session.app.open(course()["intro"])

        session.screen.call_later(open_lesson)
        burst(session, "right")
        await session.until(lambda: session.app._message_queue.empty())
        opened.set()
        await session.expect("2/16")


async def test_a_paste_into_a_field_becomes_one_line_and_is_cut_to_fit(start):
    async with start() as session:
        await session.press("ctrl+p")
        session.app.post_message(events.Paste("roc\r\ncurve\t" + "x" * 100))
        await session.until(lambda: session.screen.typed)
        assert session.screen.typed == ("roc curve " + "x" * 100)[:60]


async def test_a_long_text_scrolls_to_keep_the_cursor_in_view(start):
    async with start("text-lab") as session:
        burst(session, "ctrl+u", *"FIRST", *"x" * 100, *"LAST")
        await session.expect("xxLAST")
        await session.press("home")
        await session.expect("Message FIRSTxx")
        await session.press("end", "ctrl+u", "z")
        await session.expect("Message z")
