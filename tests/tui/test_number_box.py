from textual import events

from coursekit.course.contents import find_step
from tui.widgets.number_box import NumberBox


def at_step(learner, address):
    """Bookmarks the step, and gives its lesson."""
    item, position = find_step(address)
    learner.record.visit(item.id, item.lesson.steps[position].id)
    return item.id


def row_of(session, text):
    return next(y for y, line in enumerate(session.text.splitlines()) if text in line)


async def test_a_calculation_shows_its_value_and_is_judged_by_it(start, learner):
    async with start(at_step(learner, "coefficients/baseline")) as session:
        step = session.screen.reading.step
        await session.press(*"2*3*4", "enter")
        assert "Not 2*3*4." in session.text
        await session.press(*"exp(ln(2))/sqrt(9")
        assert "A bracket is still open." in session.text
        await session.press("enter", ")")
        assert "› exp(ln(2))/sqrt(9) ≈ 0.666667" in session.words
        assert row_of(session, "0.666667") == row_of(session, "exp(ln") + 1
        await session.press("enter")
        assert "Right." in session.text
        assert session.screen.reading.step == step
        await session.press("n")
        assert session.screen.reading.step != step


async def test_no_letter_is_a_shortcut_and_none_is_dropped(start, learner):
    async with start(at_step(learner, "coefficients/baseline")) as session:
        await session.press(*"nqprajk/? 1", "enter")
        assert "› nqprajk/? 1 “nqprajk” is not a number." in session.words
        assert not session.screen.reading.tried


async def test_arrows_edit_a_number_and_turn_the_page_when_there_is_none(start, learner):
    async with start(at_step(learner, "coefficients/baseline")) as session:
        reading = session.screen.reading
        position = reading.position
        await session.press(*"23", "left", "/", "home", "left", "(", "end", "right", ")")
        assert (reading.typed, reading.position) == ("(2/3)", position)
        await session.press("ctrl+u", "right")
        assert reading.position == position + 1


async def test_a_paste_is_kept_whole(start, learner):
    async with start(at_step(learner, "coefficients/baseline")) as session:
        session.app.post_message(events.Paste("2/3" + "+0" * 60 + "+1"))
        await session.expect("too long")
        await session.press("enter")
        assert not session.screen.reading.tried


async def test_the_field_follows_its_line_when_the_window_changes(start, learner):
    async with start(at_step(learner, "naive-bayes/one-point")) as session:
        for size in ((140, 45), (200, 45), (80, 20), (80, 24)):
            await session.pilot.resize_terminal(*size)
            await session.press("ctrl+u", *"1/8")
            assert "› 1/8" in session.text
            assert session.screen.query_one(NumberBox).region.y == row_of(session, "= 0.125") - 1
