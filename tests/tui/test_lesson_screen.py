from contextlib import closing

from classroom.learner.learner import Learner
from classroom.learner.reading import Reading, learner_seed
from coursekit.course.contents import find_step


async def test_a_prediction_comes_before_its_result(start, home):
    async with start("roc") as session:
        await session.press("right", "right")
        assert "0.903" not in session.text
        order = session.screen.reading.order
        await session.press(*["down"] * order.index(0), "enter")
        assert "No. That would be a better model" in session.text
        assert "0.903" in session.text
        await session.click_on("FPR rises too")
        assert "Right. Everyone who was flagged" in session.text
        await session.press("abcd"[order.index(3)])
        assert "That is what raising it does" in session.text
    assert Learner(home).record.responses("roc", "lower") == [0, 1]


async def test_options_keep_their_places_after_a_restart_and_in_another_language(start):
    async with start("roc") as session:
        await session.press("right", "right", "c")
        order, before = session.screen.reading.order, session.text
        assert order != sorted(order)
        await session.press("ctrl+l")
        assert session.screen.reading.order == order
        await session.press("ctrl+l")
    async with start("roc") as session:
        assert session.screen.reading.pointer == 2
        assert session.text == before


def test_each_learner_has_an_order_of_their_own(tmp_path, monkeypatch):
    monkeypatch.setattr("classroom.learner.reading.learner_seed", learner_seed)
    item, _position = find_step("roc")

    def orders(name):
        with closing(Learner(tmp_path / name)) as person:
            steps = range(len(item.lesson.steps))
            return [Reading(item.lesson, person.record, n).order for n in steps]

    assert orders("ana") == orders("ana") != orders("ben")


async def test_a_numeric_question_explains_a_slip_and_can_be_given_up(start, learner):
    async with start("coefficients") as session:
        await session.press("right", *"20%", "enter")
        assert "Not 20%. That is the probability" in session.words
        await session.press(*"78", "backspace", "enter")
        assert "Not 7." in session.words
        await session.press("enter")
        assert "It is 0.25." in session.words
    assert learner.record.solved_questions("coefficients") == set()


async def test_the_step_survives_a_change_of_language_and_a_restart(start):
    async with start("coefficients") as session:
        await session.press("right", *"1/4", "enter", "ctrl+l")
        assert "Correcto. Una que sí por cada cuatro" in session.text
    async with start("coefficients") as session:
        assert "Correcto. Una que sí por cada cuatro" in session.text


async def test_an_examples_libraries_start_loading_a_step_before_it(start, sandbox, monkeypatch):
    warmed = []
    monkeypatch.setattr(sandbox, "warm_up", warmed.append)
    async with start("validation") as session:
        await session.press(*["right"] * 10)
        assert warmed == []
        await session.press("right")
        await session.until(lambda: warmed)
        assert "import pandas" in warmed[0]
