from classroom.learner.learner import Learner
from coursekit.course.contents import course, main_path


async def test_a_new_learner_chooses_spanish_and_is_shown_where_to_start(start, home):
    async with start(ask_language=True) as session:
        await session.press("down", "enter")
        assert f"Empieza aquí: {course()['intro'].title}" in session.text
        await session.press("enter")
        assert course()["intro"].lesson.steps[0].title in session.text
    assert Learner(home).language == "es"


async def test_progress_shows_and_the_next_item_is_selected(start):
    async with start("naive-bayes") as session:
        await session.press("end", "enter")
        assert "Naive Bayes › Lab" in session.text
        await session.press("escape")
        assert f"1/{len(main_path())} done" in session.text
        assert "● Lesson" in session.text
        assert "› ◐ Lab" in session.text


async def test_the_mouse_opens_items_and_presses_keys(start):
    async with start() as session:
        await session.click_on(course()["losses"].title)
        await session.click_on(course()["brier"].title)
        assert "def brier_score" in session.text
        await session.click_on("esc map")
        assert "Course map" in session.text


async def test_help_opens_and_closes_everywhere(start, language):
    async with start() as session:
        for item_id in (None, "roc", "roc-lab", "odds-ratio"):
            session.app.open(course().get(item_id))
            await session.press("f8", "end")
            assert "ctrl+q" in session.text
            await session.press("escape")
            assert "Clasifica" in session.text


async def test_any_window_size_is_survived(start):
    async with start() as session:
        for item_id in (None, "naive-bayes", "gaussian-nb-lab", "roc-lab", "gaussian-nb"):
            session.app.open(course().get(item_id))
            await session.pilot.pause()
            before = session.text
            for size in ((3, 2), (30, 9), (200, 60), (80, 24)):
                await session.pilot.resize_terminal(*size)
                await session.pilot.pause()
            await session.until(lambda before=before: session.text == before)


async def test_the_whole_course_is_in_view(start, language):
    lessons = {item.lesson.title for item in main_path().values()}
    async with start() as session:
        for _ in lessons:
            assert all(title in session.text for title in lessons)
            assert "f9" in session.text
            await session.press("right")
    async with start(size=(140, 45)) as session:
        assert all(item.title in session.text for item in main_path().values())
