from classroom.learner.learner import Learner


async def test_a_prediction_comes_before_its_result(start, home):
    async with start("roc") as session:
        await session.press("right", "right")
        assert "0.903" not in session.text
        await session.press("enter")
        assert "No. That would be a better model" in session.text
        assert "0.903" in session.text
        await session.click_on("Both rise")
        assert "Right. Everyone who was flagged" in session.text
        await session.press("d")
        assert "That is what raising it does" in session.text
    assert Learner(home).record.responses("roc", "lower") == [0, 1]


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
