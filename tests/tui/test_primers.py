"""Primers are optional, are offered where they are needed, and return to where the learner was."""

import pytest

from classroom.courses.loading import switch_course
from classroom.learner.reading import Reading
from coursekit.course.contents import course, main_path, primer_items
from coursekit.course.exercise import all_exercises
from coursekit.course.manifest import read_manifest
from coursekit.course.primers import offered_at, offered_for
from tests.support.courses import documented, edited, files_in, use_items, write
from tui.screens.primer_offer import PrimerOffer
from tui.validation.course import course_problems

FORGETS_SELF = """class GaussianNB:
    def fit(self, X, y):
        labels = sorted(set(y))

    def predict_proba(self, X):
        return self.labels

    def predict(self, X):
        return self.labels
"""


def test_primers_neither_come_next_nor_count(learner):
    learner.record.visit("roc-lab")
    Reading(course()["logs"].lesson, learner.record).go_to(99)
    learner.visit(course()["log-product"])
    assert "logs" in learner.done()
    assert (learner.place.id, learner.next_item().id) == ("roc-lab", "roc-lab")
    assert learner.progress() == (0, len(main_path()))
    for item_id in main_path():
        learner.record.finish(item_id)
    assert learner.next_item() is None
    assert list(main_path())[-1] == "capstone"


async def test_a_step_offers_a_primer_and_gets_the_learner_back_as_they_were(start, learner):
    learner.record.visit("losses", "log-loss")
    async with start("losses") as session:
        await session.press("1", ".", "2")
        lesson = session.screen
        assert "New to exp and log? f9" in session.text
        await session.press("f9")
        assert "Primer: Logarithms" in session.text
        await session.press("end", "right")
        for exercise_id in ("log-product", "log-ratio"):
            await session.until(lambda id=exercise_id: session.screen.item.id == id)
            await session.paste_over_all(all_exercises()[exercise_id].text.solution)
            await session.press("ctrl+r")
            await session.expect("Correct")
            await session.press("ctrl+n")
        assert session.screen is lesson
        assert "New to exp" not in session.text
        await session.press("0", "4", "enter")
        await session.expect("Right.")
    assert learner.done() == {"logs", "log-product", "log-ratio"}
    assert learner.place.id == "losses"


async def test_an_error_offers_the_step_that_explains_it(start):
    async with start("gaussian-nb") as session:
        assert "New to Python classes? f9" in session.text
        await session.paste_over_all(FORGETS_SELF)
        await session.press("ctrl+r")
        await session.until(lambda: session.screen.verdict and session.screen.verdict.findings)
        await session.pilot.pause()
        before = session.screen, session.screen.editor.cursor_location
        assert "f9 primer" in session.text
        await session.press("f9")
        assert "Only what is on self lasts" in session.text
        await session.press("end", "right")
        await session.expect("class RunningMean")
        await session.press("escape")
        assert (session.screen, session.screen.editor.cursor_location) == before
        assert session.screen.editor.text == FORGETS_SELF


async def test_a_primer_opened_from_its_own_exercise_returns_to_it(start):
    async with start("row-shares") as session:
        exercise = session.screen
        await session.paste_over_all("def row_shares(S):\n    return S / S.sum(axis=1)\n")
        await session.press("ctrl+r")
        await session.expect("f9 primer")
        await session.press("f9", "end", "right")
        assert session.screen is exercise
        await session.press("escape")
        assert "Course map" in session.text


async def test_the_map_shows_the_primers_apart(start):
    async with start() as session:
        await session.press("end")
        assert session.screen.selected.id == "capstone"
        await session.click_on("Optional primers: Arrays")
        await session.press("down", "enter")
        assert "def class_mean" in session.text
        await session.press("escape")
        assert "› ◐ Exercise" in session.text
        await session.press("escape")
        assert "Start here" in session.text
        assert session.screen.selected.id == "intro"


def test_an_offer_skips_only_what_has_been_read(learner):
    arrays = course()["arrays"].lesson
    reading = Reading(arrays, learner.record)
    for reached, opened in [("lists", "lists"), ("masks", "masks"), ("build", "shape")]:
        reading.go_to(arrays.position_of(reached))
        assert arrays.steps[PrimerOffer.at("posterior", learner).step].id == opened


def test_a_course_offers_only_the_primers_that_it_lists(tmp_path):
    use_items(tmp_path, ["losses", "arrays", "row-shares", "brier", "log-product"])
    assert list(main_path()) == ["losses", "brier", "log-product"]
    assert course()["brier"].lesson.id == "losses"
    assert [item.id for item in primer_items()] == ["arrays", "row-shares"]
    assert (offered_at("brier"), offered_at("losses/log-loss")) == (["arrays/lists"], [])
    assert offered_for(["log-of-zero", "broadcast"]) == ["arrays/broadcast"]


def test_a_course_of_primers_alone_has_them_as_its_path(tmp_path):
    use_items(tmp_path, ["logs", "log-product"])
    assert (list(main_path()), primer_items()) == (["logs", "log-product"], [])


def with_a_primer():
    files = documented() | files_in("authoring-primers.md")
    return edited(files, "course.toml", '"errors",', '"fractions", "errors",')


def test_the_documented_primer_is_offered(tmp_path):
    switch_course(read_manifest(write(tmp_path / "own", with_a_primer())))
    assert offered_at("stats-101.errors/count") == ["stats-101.fractions/shares"]
    assert offered_for(["division-by-zero"]) == ["stats-101.fractions/shares"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"errors/count"', '"errors/cuont"', "neither an exercise"),
        ('zero = "shares"', 'zero = "share"', "no step"),
        ("division-by-zero", "division-by-cero", "Did you mean division-by-zero?"),
        ("exercises = []", 'exercises = ["halve"]', "no exercise"),
    ],
)
def test_a_broken_link_is_reported_at_its_line(tmp_path, sandbox, old, new, words):
    files = edited(with_a_primer(), "fractions/en.md", old, new)
    files["course.toml"] = 'id = "s"\ntitle = "S"\nitems = ["fractions", "intro"]\n'
    problems = course_problems(read_manifest(write(tmp_path / "own", files)), sandbox)
    found = [p for p in problems if p.path.parent.name == "fractions"]
    assert [words in problem.message for problem in found] == [True]
    assert new in files["fractions/en.md"].splitlines()[found[0].line - 1]
