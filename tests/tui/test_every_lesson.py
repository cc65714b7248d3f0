"""What must hold for each lesson and its lab, at 80x24. Try one with `pytest -k ID`."""

from itertools import pairwise

import pytest

from coursekit.authoring.labs import Interactive
from coursekit.authoring.markup import Code, Output, Picture, Question
from coursekit.course.contents import OWN_DATA, Kind, course
from coursekit.course.glossary import terms, terms_of
from coursekit.course.manifest import built_in_course
from tests.support.practice import keys_for
from tui.validation.course import item_problems
from tui.validation.labs import TABLES_WIDTH, room_for_plots

FIRST_LESSON_WITH_CODE = 5


@pytest.fixture(params=[item.id for item in course().values() if item.kind is Kind.LESSON])
def lesson(request):
    return course()[request.param].lesson


@pytest.fixture(
    params=[i.lesson.id for i in course().values() if i.kind is Kind.LAB and i.id != OWN_DATA]
)
def lab_lesson(request):
    return course()[request.param].lesson


def all_blocks(lesson):
    return [block for step in lesson.steps for block in lesson.blocks(step)]


def lab_of(lesson):
    return next(i for i in course().values() if i.kind is Kind.LAB and i.lesson is lesson)


def test_the_glossary_defines_each_term_once(language):
    names = [term.name for term in terms(language)]
    assert sorted(names) == sorted(set(names))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("item_id", course())
def test_validate_finds_no_problem(sandbox, item_id):
    assert list(map(str, item_problems(course()[item_id], sandbox))) == []


def test_every_folder_is_listed():
    assert built_in_course().own.keys() == course().keys()


def test_a_built_in_lesson_is_complete(lesson, language):
    """What is optional for an instructor."""
    assert {step.path.stem for step in lesson.steps} == {language}
    part, questions = ("primer", 4) if lesson.is_primer else ("lab", 6)
    assert {"title", "summary", part} <= lesson.folder.page().about.keys()
    assert sum(step.has_question for step in lesson.steps) >= questions
    assert terms_of(lesson, language)
    blocks = all_blocks(lesson)
    assert all(o.explanation for b in blocks if isinstance(b, Question) for o in b.options)
    outputs = [after for block, after in pairwise(blocks) if isinstance(block, Code)]
    assert all(isinstance(output, Output) for output in outputs)
    assert outputs or lesson.number < FIRST_LESSON_WITH_CODE


async def test_it_can_be_worked_through_with_the_keyboard(start, learner, lesson):
    async with start(lesson.id) as session:
        reading = session.screen.reading
        for step in lesson.steps:
            assert step.title in session.text
            if reading.question:
                await session.press(*keys_for(reading, correct=True))
                await session.expect("Right.")
            await session.press("right")
        if lesson.is_primer:
            await session.expect("Exercise:")
        else:
            await session.expect("Which data?" if lab_of(lesson).id == OWN_DATA else "Challenge")
    assert lesson.id in learner.done()


async def test_the_lab_has_the_room_that_validate_counts_on(start, lab_lesson, language):
    async with start(lab_of(lab_lesson).id) as session:
        state = session.screen.state
        assert state.view().sentence in session.words
        assert len(state.lab.challenges()) in (2, 3)
        assert session.screen.query_one("#plots").room == room_for_plots(state)
        assert session.screen.query_one("#tables").room.width == TABLES_WIDTH


def test_a_built_in_lesson_has_two_pictures_with_a_control(lesson):
    if lesson.is_primer:
        pytest.skip("A primer may have nothing to move.")
    names = [block.name for block in all_blocks(lesson) if isinstance(block, Picture)]
    assert sum(isinstance(lesson.picture(name), Interactive) for name in names) >= 2


def test_a_built_in_challenge_says_what_it_needs_and_has_a_hint(lab_lesson):
    assert all(c.needs and c.hints for c in lab_lesson.make_lab().challenges())
