"""What must hold for each lesson and its lab, at 80x24. Try one with `pytest -k ID`."""

import random
import re
from pathlib import Path

import pytest
from textual.geometry import Size

from classroom.learner.reading import Reading
from coursekit.authoring import numeric
from coursekit.authoring.charts import Plot, Table
from coursekit.authoring.labs import Bench, Choice, TextBox
from coursekit.authoring.markup import Code, Formula, Output, Question, read_blocks
from coursekit.course.contents import CAPSTONE, Kind, course
from coursekit.course.exercise import all_exercises
from coursekit.course.glossary import terms
from coursekit.grading.attempt import Attempt
from coursekit.i18n import set_language
from tui.render import ascii, typeset
from tui.render.plots.panel import lay_out
from tui.render.plots.tables import table_lines
from tui.render.tex import on_one_line, set_in_rows
from tui.widgets.step import lay_out_step

ROOM = Size(78, 22)
FIRST_LESSON_WITH_CODE = 5


@pytest.fixture(params=[item.id for item in course().values() if item.kind is Kind.LESSON])
def lesson(request):
    return course()[request.param].lesson


@pytest.fixture(
    params=[i.lesson.id for i in course().values() if i.kind is Kind.LAB and i.id != CAPSTONE]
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


def test_both_languages_have_the_same_steps_figures_and_answers(lesson):
    def outline(language):
        set_language(language)
        return [
            (
                step.id,
                set(re.findall(r"\{\{.*?\}\}", step.source)),
                [
                    [(o.correct, o.text * block.is_numeric) for o in block.options]
                    if isinstance(block, Question)
                    else type(block)
                    for block in lesson.blocks(step)
                ],
            )
            for step in lesson.steps
        ]

    assert outline("en") == outline("es")
    assert len({step.id for step in lesson.steps}) == len(lesson.steps)
    assert sum(step.has_question for step in lesson.steps) >= 6
    for step in lesson.steps:
        kinds = [type(block) for block in lesson.blocks(step)]
        assert max(kinds.count(Question), kinds.count(Code)) <= 1


def test_every_step_fits_and_every_answer_is_explained(learner, lesson, language):
    reading = Reading(lesson, learner.record)
    for position, step in enumerate(lesson.steps):
        reading.go_to(position)
        layouts, question = [lay_out_step(reading, ROOM)], reading.question
        assert len(layouts[0].lines) <= ROOM.height, step.id
        options = list(enumerate(question.options)) if question else []
        for number, option in sorted(options, key=lambda pair: pair[1].correct):
            if question.is_numeric:
                assert numeric.is_number(option.text), step.id
                reading.typed = option.text
                reading.submit()
            reading.choose(number)
            assert reading.explained == number, step.id
            layouts.append(lay_out_step(reading, ROOM))
        for layout in layouts:
            assert max(line.cell_length for line in layout.lines) <= ROOM.width, step.id
            text = "".join(line.text for line in layout.lines)
            assert not re.search(r"\\[a-z]{2}|\{\{|```", text), step.id


def test_every_formula_is_typeset_and_fits(lesson, language):
    tasks = [e.text.task for e in all_exercises().values() if course()[e.id].lesson is lesson]
    blocks = all_blocks(lesson) + [block for task in tasks for block in read_blocks(task)]
    own_terms = [term for term in terms(language) if term.lesson_step.startswith(f"{lesson.id}/")]
    assert own_terms
    assert {term.lesson_step.partition("/")[2] for term in own_terms} <= {
        s.id for s in lesson.steps
    }
    formulas = [block.tex for block in blocks if isinstance(block, Formula)]
    for tex in formulas + [term.formula for term in own_terms if term.formula]:
        rows = set_in_rows(tex)
        assert not re.search(r"[?\\{}]|TeXicode", "".join(rows)), tex
        assert max(map(len, rows)) <= ROOM.width - 4, tex
        typed = ascii.cells(on_one_line(tex))
        assert not re.search(r"[?\\{}]|frac", typed), typed


def test_code_examples_print_what_the_lesson_shows(sandbox, lesson, language):
    blocks = all_blocks(lesson)
    examples = [(block, blocks[n + 1]) for n, block in enumerate(blocks) if isinstance(block, Code)]
    assert examples or lesson.number < FIRST_LESSON_WITH_CODE
    for code, output in examples:
        verdict = Attempt.run(sandbox, code.source.encode(), Path("/example.py")).verdict()
        assert (verdict.status, Output(verdict.output)) == ("passed", output)
        assert max(map(len, code.source.splitlines())) <= 75


async def test_it_can_be_worked_through_with_the_keyboard(start, learner, lesson):
    async with start(lesson.id) as session:
        reading = session.screen.reading
        for step in lesson.steps:
            assert step.title in session.text
            if question := reading.question:
                right = [option.correct for option in question.options].index(True)
                typed = [*question.options[right].text.replace("−", "-"), "enter"]
                await session.press(*(typed if question.is_numeric else "abcde"[right]))
                await session.expect("Right.")
            await session.press("right")
        await session.expect("Which data?" if lab_of(lesson).id == CAPSTONE else "Challenge")
    assert lesson.id in learner.done()


def test_each_challenge_starts_unmet_and_can_be_met(lab_lesson, language):
    lesson = lab_lesson
    challenges = lesson.make_lab().challenges()
    assert len(challenges) in (2, 3)
    for challenge in challenges:
        bench = Bench(lesson.make_lab())
        assert not challenge.is_met(bench.settings), challenge.id
        for key, value in challenge.solution.items():
            bench.set(key, value)
        assert challenge.is_met(bench.settings), challenge.id
        for text in (challenge.task, challenge.takeaway):
            assert len(typeset.plain(text, 63)) <= 2, text


def ends(control):
    if isinstance(control, TextBox):
        return ["", "zzz [b] ñ 漢字 " * 20, control.default]
    if isinstance(control, Choice):
        return list(range(len(control.options)))
    return [control.low, control.high, control.default]


@pytest.mark.filterwarnings("error::RuntimeWarning")
async def test_the_lab_is_whole_at_the_ends_of_its_controls(start, lab_lesson, language):
    async with start(lab_of(lab_lesson).id) as session:
        bench = session.screen.bench
        assert bench.view().sentence in session.words
        rooms = {name: session.screen.query_one(f"#{name}").room for name in ("plots", "tables")}
    assert rooms["plots"].height >= 11
    moves = [
        (n, end) for n, control in enumerate(bench.controls) for end in range(len(ends(control)))
    ]
    for position, end in moves + random.Random(0).choices(moves, k=20):
        control = bench.controls[position]
        bench.set(control.key, ends(control)[end % len(ends(control))])
        view = bench.view()
        assert len(typeset.plain(view.sentence, ROOM.width)) <= 2, view.sentence
        tables = table_lines(view.tables, rooms["tables"].width)
        assert all(line.cell_length <= rooms["tables"].width for line in tables), bench.settings
        for place in lay_out(view.panel, *rooms["plots"]):
            lines = place.lines()
            assert 0 < len(lines) <= place.region.height, bench.settings
            assert max(line.cell_length for line in lines) <= place.region.width, bench.settings
            if isinstance(place.figure, Table):
                assert place.region.bottom <= rooms["plots"].height
            if isinstance(place.figure, Plot):
                assert place.figure.chart.title in lines[0].text, "the legend crowds out the title"
        assert not re.search(r"\b(nan|inf)\b", view.sentence + "".join(t.text for t in tables))
        for challenge in bench.lab.challenges():
            assert challenge.is_met(bench.settings) in (True, False)
