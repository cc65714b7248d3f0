import time

from rich.cells import cell_len

from lessons.concepts import all_lessons, concepts_of
from tests.support.practice import keys_for


async def answer(session, correct):
    await session.press(*keys_for(session.screen.answering, correct))


async def test_a_concept_is_practised_from_the_map_with_the_mouse(start, learner):
    async with start() as session:
        await session.click_on("The baseline")
        await answer(session, correct=False)
        assert "That is its accuracy" in session.words
        assert "added to review" in session.text
        await session.click_on("Step 8: Is that any good?")
        assert "A lazy filter" in session.words
        await session.press("escape", "enter", "ctrl+l")
        assert "La clase más grande es" in session.words
        await session.press("ctrl+l", "enter")
        assert "0 of 1 right" in session.text
        await session.press("escape")
        await session.expect("▂ The baseline")
        await session.click_on("1 to review")
        await answer(session, correct=True)
        await session.press("enter")
        assert "Your next review is in a day" in session.words
        await session.press("enter")
        await session.until(
            lambda: "Course map" in session.text and "to review" not in session.text
        )
    assert learner.record.started() == set()


async def test_a_missed_question_comes_back_unanswered(start):
    async with start("roc") as session:
        await session.press("right", "right", "a", "b", "escape")
        await session.expect("1 to review")
        await session.press("r")
        assert "Lower the bar" in session.text
        assert "Step 2:" in session.text
        assert not {"✓", "✗"} & set(session.text)
        await session.press("b")
        assert "Right. Everyone who was flagged" in session.text


async def test_a_newcomer_is_placed(start):
    async with start() as session:
        await session.click_on("find your level")
        for _ in range(2):
            await answer(session, correct=True)
            await session.press("enter")
        await session.press("f1")
        assert "Question 3 of 10" in session.text
        await session.press(*["right"] * 8)
        assert "You got 2 of 10. Start with lesson 4" in session.words
        await session.press("escape")
        await session.expect("Start here: The Bayes classifier")
        await session.press("enter")
        assert "A positive test" in session.text


async def test_the_palette_and_the_menu_lead_to_a_lessons_drills(start, learner):
    learner.record.add_review("averages", 1, "practice", True, time.time())
    async with start("roc-lab") as session:
        await session.press("ctrl+p", *"review", "enter")
        await session.expect("Nothing is due. Your next review is in 2 days.")
        await session.press("escape", "ctrl+p", *"practice", "enter")
        await session.expect("6 concepts")
        await session.press("end")
        assert "▅ Macro and weighted familiar, review in 2 days" in session.words
        await session.click_on("11 ROC and AUC")
        assert "Practice › 11 ROC and AUC" in session.text


async def test_the_map_has_room_for_its_keys_and_every_concept(start, language):
    async with start() as session:
        footer = session.text.splitlines()[-1].split()
        assert {"enter", "p", "t", "/", "^l", "q", "?"} <= set(footer)
    for lesson in all_lessons():
        assert sum(cell_len(f" · {concept.name} ") for concept in concepts_of(lesson)) <= 75
