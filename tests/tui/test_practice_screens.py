import time

from rich.cells import cell_len

from classroom.practice.memory import Mode
from classroom.practice.placement import placement_concepts
from coursekit.course.concepts import all_lessons, concepts, concepts_of
from tests.support.courses import use_items
from tests.support.practice import keys_for
from tui.render.ascii import words


async def answer(session, correct):
    await session.press(*keys_for(session.screen.answering, correct))


async def test_a_concept_is_practised_from_the_map_with_the_mouse(start, learner):
    async with start() as session:
        await session.click_on("The baseline")
        await answer(session, correct=False)
        assert "That is its accuracy" in session.words
        assert "▂ to review" in session.text
        await session.click_on("Step 8: Is that any good?")
        assert "a lazy classifier" in session.words
        await session.press("escape", "enter", "ctrl+l")
        assert "La clase mayoritaria es" in session.words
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
        await session.press("right", "right")
        await answer(session, correct=False)
        await answer(session, correct=True)
        await session.press("escape")
        await session.expect("1 to review")
        await session.press("r")
        assert "Lower the bar" in session.text
        assert "Look back at the lesson" in session.text
        assert not {"✓", "✗"} & set(session.text)
        assert "← what came before" in session.text
        await session.press("left")
        assert "2/15" in session.text
        await session.press("escape")
        await answer(session, correct=True)
        assert "Right. Everyone who was flagged" in session.text


async def test_a_newcomer_is_placed(start):
    async with start() as session:
        await session.click_on("find your level")
        for is_known in (False, True, False, True, True, True, True):  # Five primers come first.
            await answer(session, correct=is_known)
            await session.press("right")
        await session.press("f1", "space", "left")
        assert f"Question 8 of up to {len(placement_concepts())}" in session.text
        await session.press(*["right"] * 3)
        assert "You got 5 of 10. Start with lesson 3" in session.words
        assert "offers them: Arrays, Logarithms." in session.words
        await session.press("enter")
        assert "Primer: Arrays" in session.text.splitlines()[0]
        await session.press("escape")
        await session.press("escape")
        await session.expect("Start here: Honest probabilities")
        await session.press("enter")
        assert "3 Honest probabilities" in session.text.splitlines()[0]


async def test_an_expert_with_one_slip_is_sent_to_the_end(start):
    async with start(size=(80, 20)) as session:
        await session.press("t")
        total = len(placement_concepts())
        for number in range(total):
            # A number that is typed is not thrown away by the key that moves on.
            keys = keys_for(session.screen.answering, number != 5)
            await session.press(*("right" if key == "enter" else key for key in keys))
            await session.press("right")
        assert "Your own data start here" in session.words
        await session.press("home")
        assert f"You got {total - 1} of {total}. Start with lesson" in session.words
        assert "1 What is classification? worth a look" in session.words
        await session.press("escape")
        await session.until(lambda: "Course map" in session.text and "up next" in session.text)


async def test_a_review_that_goes_badly_ends_with_what_to_reread(start, learner):
    learner.record.add_review("baseline", 1, "practice", False, time.time())
    async with start() as session:
        await session.press("r")
        for _ in range(2):
            await answer(session, correct=False)
            await session.press("right")
        await session.click_on("Reread: The baseline")
        assert "a lazy classifier" in session.words


async def test_the_palette_and_the_menu_lead_to_a_lessons_drills(start, learner, tmp_path):
    use_items(tmp_path, ["roc", "roc-lab", "multiclass"])
    learner.record.add_review("averages", 1, "practice", True, time.time())
    async with start("roc-lab") as session:
        await session.press("ctrl+p", *"review", "enter")
        await session.expect("Nothing is due. Your next review is in 2 days.")
        await session.press("escape", "ctrl+p", *"practice", "enter")
        await session.expect("8 concepts")
        await session.press("end")
        assert "▅ Averages familiar, review in 2 days" in session.words
        await session.click_on("1 ROC and AUC")
        assert session.screen.answering.lesson.id == "roc"


async def test_the_map_has_room_for_its_keys_and_every_concept(start, language):
    async with start() as session:
        footer = session.text.splitlines()[-1].split()
        assert {"↑↓", "enter", "p", "/", "^l", "q", "?"} <= set(footer)
    for lesson in all_lessons():
        assert sum(cell_len(f" · {words(concept.name)} ") for concept in concepts_of(lesson)) <= 68


async def test_a_mix_names_the_concept_only_once_it_is_answered(start):
    async with start() as session:
        await session.press("p", "enter")
        trial = session.screen.answering
        step = trial.lesson.steps[trial.step_to_read]
        names = (trial.lesson.title, step.title)
        assert session.text.splitlines()[1].strip() == "Problem 1"
        assert not any(name in session.text for name in names)
        await answer(session, correct=True)
        assert all(name in session.text for name in (*names, trial.card.name))


async def test_a_concept_that_was_chosen_is_named_and_can_have_a_plot(start):
    async with start() as session:
        session.app.begin_practice(Mode.PRACTICE, [concepts()["read-roc"]])
        await session.expect("Two curves")
        assert "0.5┤" in session.text
        await answer(session, correct=True)
        assert "At FPR" in session.text
