"""Quiet checks, pictures, the solution and starting again."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from coursekit.course.exercise import all_exercises
from coursekit.grading.picture import compare
from coursekit.sandbox.case import plain
from tests.support.answers import answer
from tui.render.plots.panel import render_panel
from tui.widgets.marks import PAUSE_SECONDS

CORRECT = answer("odds-ratio", "with_math")
WITH_PICTURES = [exercise.id for exercise in all_exercises().values() if exercise.has_picture]


def attempts(home):
    with closing(sqlite3.connect(home / "progress.db")) as database:
        return database.execute("SELECT status FROM attempts").fetchall()


def asked_for_solution(learner):
    return learner.record.query("SELECT item FROM progress WHERE asked_for_solution").fetchall()


async def test_a_pause_updates_the_marks_and_nothing_else(start, learner, home):
    async with start("odds-ratio") as session:
        await session.paste_over_all(CORRECT + "open('litter', 'w').close()\n")
        await session.expect("✓ from a table")
        await session.press("left_parenthesis")
        await session.expect("○ from a table")
        assert "SyntaxError" not in session.text
    assert (attempts(home), learner.done()) == ([], set())
    assert not list(home.rglob("litter"))


async def test_a_quiet_check_gets_half_a_second_and_yields_to_the_next_key(start):
    async with start("odds-ratio") as session:
        marks = session.app.screen.marks
        await session.paste_over_all("import time\ntime.sleep(1.5)\n" + CORRECT)
        await session.until(lambda: marks._attempt and b"sleep" in marks._attempt.source)
        await session.press("space")
        assert marks._attempt is None
        await asyncio.sleep(PAUSE_SECONDS + 1.8)
        assert "✓" not in session.text


async def test_asking_for_the_solution_before_a_pass_is_recorded(start, learner):
    async with start("odds-ratio") as session:
        await session.press("f2", "f2", "f2", "f2")
        assert "no more hints" in session.words
        assert not asked_for_solution(learner)
        await session.press("f2")
        assert "math.exp(change)" in session.text
        assert asked_for_solution(learner)


async def test_after_a_pass_the_solution_stands_beside_the_answer(start, learner):
    async with start("odds-ratio", size=(140, 45)) as session:
        await session.paste_over_all(CORRECT)
        await session.press("ctrl+r")
        await session.expect("f2 solution")
        await session.press("f2")
        assert any(
            "One way to write it" in row and "Your code" in row for row in session.text.split("\n")
        )
        assert "One exponential serves every step" in session.words
    assert not asked_for_solution(learner)


async def test_a_reset_keeps_the_old_text(start, home):
    async with start("odds-ratio") as session:
        await session.paste_over_all("mine = 1")
        await session.press("ctrl+p", *"reset", "enter")
        await session.expect("raise NotImplementedError")
        assert [path.read_text() for path in (home / "answers" / "kept").iterdir()] == ["mine = 1"]
        await session.press("ctrl+z")
        assert session.screen.editor.text == "mine = 1"


async def test_the_plot_shows_the_learners_own_regions_or_their_error(start):
    async with start("gaussian-nb") as session:
        await session.press("f3")
        await session.expect("not written yet")
        await session.press("escape")
        await session.paste_over_all(answer("gaussian-nb", "vectorised"))
        await session.press("f3")
        await session.expect("same class on 100.0% of the plane")


async def test_a_run_and_a_plot_can_call_a_supplied_step(start):
    async with start("logistic-fit") as session:
        solution = all_exercises()["logistic-fit"].text.solution
        await session.paste_over_all(solution + "print('half is', sigmoid(0))\n")
        await session.press("f5")
        await session.expect("half is 0.5")
        await session.press("f3")
        await session.expect("same class on 100.0% of the plane")


@pytest.mark.parametrize("exercise_id", WITH_PICTURES)
def test_a_picture_survives_whatever_is_returned(exercise_id, language):
    cases = all_exercises()[exercise_id].module("cases")
    picture = cases.PICTURE()
    right = picture.case.evaluate(vars(cases.REFERENCE))

    def filled(value, leaf):
        return [filled(part, leaf) for part in value] if isinstance(value, list) else leaf

    odd_leaves = (float("nan"), float("inf"), -1e308, 1e308, "text", None, plain(object()), [1, 2])
    results = [None, 3, [], [[], []], [[1], [2, 3]], *(filled(right, leaf) for leaf in odd_leaves)]
    for result in (right, *results):
        panel, caption = compare(picture, result, right)
        assert any("└" in line.text for line in render_panel(panel, 78, 19))
        assert (caption == compare(picture, right, right).caption) == (result is right)


def test_a_curve_with_its_sign_flipped_is_still_drawn():
    cases = all_exercises()["log-loss"].module("cases")
    right = cases.PICTURE().case.evaluate(vars(cases.REFERENCE))
    panel, caption = compare(cases.PICTURE(), [-value for value in right], right)
    assert "off the plot" not in caption
    assert sum(line.text.count("×") for line in render_panel(panel, 78, 19)) > 30
