import re

import pytest
from textual.geometry import Size

from classroom.learner import Learner
from classroom.reading import Reading
from exercises.catalogue import all_exercises
from lessons.course import Kind, course
from lessons.markup import Formula, read_blocks
from tui.typeset import formula_rows
from tui.widgets.step import lay_out_step

LESSONS = [item.id for item in course().values() if item.kind is Kind.LESSON]
ROOM_AT_80_BY_24 = Size(78, 22)


@pytest.mark.parametrize("lesson_id", LESSONS)
def test_every_step_fits_80_by_24_and_every_option_is_explained(learner, lesson_id, language):
    reading = Reading(course()[lesson_id].lesson, learner.record)
    for position, step in enumerate(reading.lesson.steps):
        reading.go_to(position)
        layouts = [lay_out_step(reading, ROOM_AT_80_BY_24)]
        assert len(layouts[0].lines) <= ROOM_AT_80_BY_24.height, step.id
        for option in range(len(layouts[0].options)):
            reading.choose(option)
            layouts.append(lay_out_step(reading, ROOM_AT_80_BY_24))
            assert layouts[-1].explanation
        for layout in layouts:
            assert max(line.cell_length for line in layout.lines) <= ROOM_AT_80_BY_24.width
            assert not re.search(r"\\|\{\{|\*\*|```", "".join(line.text for line in layout.lines))


def test_every_formula_is_typeset_and_fits(language):
    blocks = [
        block
        for lesson in (course()[lesson_id].lesson for lesson_id in LESSONS)
        for step in lesson.steps
        for block in lesson.blocks(step)
    ]
    blocks += [b for exercise in all_exercises().values() for b in read_blocks(exercise.text.task)]
    formulas = [block.tex for block in blocks if isinstance(block, Formula)]
    assert formulas
    for tex in formulas:
        rows = formula_rows(tex)
        assert not re.search(r"[?\\{}]|TeXicode", "".join(rows)), tex
        assert max(map(len, rows)) <= ROOM_AT_80_BY_24.width - 2, tex


@pytest.mark.parametrize("lesson_id", LESSONS)
async def test_a_lesson_can_be_worked_through_with_the_keyboard(start, learner, lesson_id):
    async with start(lesson_id) as session:
        reading = session.screen.reading
        for step in reading.lesson.steps:
            assert step.title in session.text
            if question := reading.question:
                await session.press("abcde"[[o.correct for o in question.options].index(True)])
                assert "Right." in session.text
            await session.press("right")
        assert "› Lab" in session.text
    assert lesson_id in learner.done()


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


async def test_the_step_survives_a_change_of_language_and_a_restart(start):
    async with start("coefficients") as session:
        await session.press("right", "b", "ctrl+l")
        assert "Correcto. Una que sí por cada cuatro" in session.text
    async with start("coefficients") as session:
        assert "Correcto. Una que sí por cada cuatro" in session.text
