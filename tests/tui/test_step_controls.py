"""A lesson's picture with a control, and what a step does with its window."""

import pytest

from coursekit.course.contents import find_step
from tests.support.practice import keys_for
from tui.validation.text import ROOM


async def go_to(session, address):
    session.screen.action_go_to(find_step(address)[1])
    await session.pilot.pause()


async def answer(session, *, rightly=True):
    await session.press(*keys_for(session.screen.reading, rightly))


async def test_up_and_down_move_the_control_and_right_still_turns_the_page(start):
    async with start("roc") as session:
        assert "Caught: 56 of 93 positives. False alarms: 15 of 207" in session.words
        await session.press(*["down"] * 6)
        await session.expect("Caught: 84 of 93 positives. False alarms: 76 of 207")
        assert "Threshold 0.20 ↓" in session.words
        assert "↑↓ adjust" in session.words
        await session.press("shift+up", "ctrl+l")
        await session.expect("Umbral 0.70")
        await session.press("right")
        assert session.screen.reading.position == 1
        assert "↑↓ ajustar" not in session.words


async def test_while_options_wait_they_keep_the_arrows(start):
    async with start("bayes", (140, 45)) as session:
        await go_to(session, "bayes/threshold")
        await answer(session, rightly=False)
        await session.expect("- + adjust")
        await session.press("up", "down", "plus")
        await session.expect("Threshold t 0.25 -")
        await answer(session)
        await session.press("up")
        await session.expect("Threshold t 0.30 ↓")


async def test_the_control_works_beside_a_number_being_typed(start):
    async with start("multiclass") as session:
        await go_to(session, "multiclass/one-against-rest")
        await session.press("1", "minus", "up")
        await session.expect("For virginica: TP 13, FP 1, FN 2")
        assert session.screen.reading.typed == "1-"


async def test_the_mouse_moves_it_on_its_row_and_on_the_plot(start):
    async with start("roc") as session:
        await session.click_on("↓ ━")
        await session.expect("Threshold 0.45")
        await session.click_on("━━━━")
        await session.expect("Threshold 0.00")
        await session.pilot.click(offset=(78, 9))
        await session.expect("Threshold 1.00")
    async with start("multiclass") as session:
        await go_to(session, "multiclass/one-against-rest")
        await session.click_on("setosa [")
        await session.expect("For setosa")


@pytest.mark.parametrize("address", ["roc/pairs", "naive-bayes/overconfidence"])
async def test_an_answer_brings_the_control_into_view_under_the_title(start, address, language):
    async with start(address.split("/")[0]) as session:
        await go_to(session, address)
        await answer(session)
        page, placed = session.screen._page, session.screen._step.control
        await session.until(lambda: page.scroll_y > 0 and page.shows(placed.line + 1))
        assert session.screen.reading.step.title in session.text.splitlines()[1]


async def test_a_tall_window_ends_with_the_terms_of_earlier_steps(start):
    async with start("confusion", (140, 45)) as session:
        await go_to(session, "confusion/specificity")
        recap = session.text.partition("Recent terms")[2]
        assert "precision:" in recap
        assert "specificity:" not in recap


async def test_the_number_box_lies_on_its_line_and_takes_no_row_from_the_page(start):
    async with start("intro") as session:
        await go_to(session, "intro/zero-one")
        await session.press(*"2/5")
        await session.expect("› 2/5")
        assert session.screen._page.room == ROOM
        await session.press("enter")
        await session.expect("Errors: 3 of 20")
        assert not session.screen._page.has_more_below
