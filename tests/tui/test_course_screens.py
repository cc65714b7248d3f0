"""An instructor's course on screen: short ones, broken ones, and changing between them."""

import pytest

from classroom.courses.library import Library
from coursekit import i18n
from coursekit.course.contents import course, find_step
from coursekit.course.manifest import current_course
from tests.support.courses import MATTHEWS, documented, edited, listing, write

FRENCH = r"""msgid ""
msgstr "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n==2 ? 1 : 2;\n"

msgid "The name of this language"
msgstr "Français"

msgid "{count} step"
msgid_plural "{count} steps"
msgstr[0] "une étape"
msgstr[1] "deux étapes"
msgstr[2] "{count} étapes"
"""


@pytest.fixture
def take(tmp_path, home):
    def taken(files, name="course"):
        library, path = Library(home), write(tmp_path / name, files)
        library.add(path, library.read(path))
        library.switch_to(path)
        return path

    return taken


async def command(session, words):
    await session.press("ctrl+p", *words, "enter")


@pytest.mark.parametrize(
    "items", [["auc"], ["roc-lab", "auc", "bayes"], ["capstone"], ["own-data", "text-lab"]]
)
async def test_any_choice_of_items_can_be_walked_through(start, take, items):
    take(listing(*items))
    async with start() as session:
        await session.expect("Short")
        for keys in (["right", "left", "end", "home"], "p", "r", "t"):
            await session.press(*keys, "escape")
        for words in ("glossary", "formula sheet"):
            await command(session, words)
            await session.press("escape")
        for item in course().values():
            session.app.open(item)
            await session.expect(item.lesson.numbered_title)
        session.app.open_after(item)
        await session.expect("Short")


async def test_a_short_course_is_unfolded_and_a_lone_lesson_opens_on_a_click(start, take):
    take(listing("roc", "bayes", "auc"))
    async with start() as session:
        await session.expect("○ Exercise AUC")
        await session.click_on("Lesson")
        await session.expect("A score for every case")


async def test_a_mistake_leads_to_a_lesson_that_is_left_out(start, take):
    take(listing("brier"))
    wrong = "import numpy as np\ndef brier_score(y_true, p):\n    return np.sum((p - y_true)**2)\n"
    async with start("brier") as session:
        await session.paste_over_all(wrong)
        await session.press("ctrl+r")
        await session.until(lambda: session.screen.verdict and session.screen.verdict.mistakes)
        exercise = session.screen
        lesson, position = find_step(exercise.verdict.lesson_steps[0])
        session.app.look_at(lesson, position)
        await session.expect(lesson.lesson.steps[position].title)
        await session.press("end", "right")
        assert session.screen is exercise


async def test_the_palette_changes_course(start, take, home):
    gone = take(listing("roc"), "gone")
    path = take(MATTHEWS)
    (gone / "course.toml").unlink()
    async with start("métricas.correlación") as session:
        await session.expect("3 La correlación de Matthews")
        await command(session, "switch course short")
        await session.expect("course.toml.")
        await command(session, "switch course probab")
        await session.expect("Course map")
        assert (current_course().is_built_in, Library(home).chosen) == (True, None)
        await command(session, "switch course tarde")
        await session.expect("0/8 done")
    assert Library(home).chosen == path


async def test_an_exercise_with_no_hints_offers_its_solution(start, take, learner):
    take(MATTHEWS)
    async with start("métricas.mcc") as session:
        await session.expect("○ mezcla ○ una clase")
        await session.press("f2", "f2")
        await session.expect("denominador = np.sqrt")
    assert learner.record.hints_seen("métricas.mcc") == 0


async def test_a_broken_step_can_be_passed(start, take):
    take(edited(documented(), "errors/en.md", "- [ ] 1", "- [x] 1"))
    async with start("stats-101.errors") as session:
        await session.press("right")
        await session.expect("errors/en.md:16")
        await session.press("right")
        await session.expect("15 of 20")


@pytest.mark.parametrize(
    ("file", "old", "item"),
    [("errors/lab.py", "Slider(", "errors-lab"), ("error_rate/cases.py", "Group(", "error-rate")],
)
async def test_an_item_whose_python_fails_gives_the_map(start, take, file, old, item):
    take(edited(documented(), file, old, "Absent("))
    async with start(f"stats-101.{item}") as session:
        await session.expect("NameError")
        assert session.screen.crumbs() == ["Judging a classifier"]


async def test_a_lab_that_fails_at_one_setting_stays_open(start, take):
    take(edited(documented(), "errors/lab.py", "Marker(spam, spam)", "Marker(spam, spam / spam)"))
    async with start("stats-101.errors-lab") as session:
        await session.press("home")
        await session.expect("errors/lab.py:13")
        await session.press("right")
        await session.expect("wrong 1% of the time")


async def test_a_broken_drill_can_be_passed(start, take):
    files = edited(documented(), "errors/drills.py", "randint(11, 19)", "randint(11)")
    take(files | listing("errors"))
    async with start() as session:
        await session.press("p", "enter")
        await session.expect("errors/drills.py:5")
        await session.press("1", "enter", "right", "escape")
        await session.expect("Problems to work by hand")


def test_an_own_item_hides_a_built_in_one_but_not_from_its_links(take):
    take(listing("roc", "auc") | {"roc/es.md": MATTHEWS["correlación/es.md"]})
    assert list(course()) == ["short.roc", "auc"]
    assert find_step("roc/pairs")[0].title == "ROC and AUC"


def test_a_step_that_a_translation_lacks_falls_back(take):
    page = '+++\ntitle = "Errores"\n+++\n## Perezoso {#lazy}\nHola.\n'
    take(documented() | {"errors/es.md": page})
    i18n.set_language("es")
    item = course()["stats-101.errors"]
    assert [step.title for step in item.lesson.steps][:2] == ["Counting mistakes", "Perezoso"]
    assert (item.title, item.summary) == ("Errores", "The simplest way to judge a classifier.")


async def test_a_third_language_is_one_catalogue(start, take, tmp_path, monkeypatch, learner):
    folder = write(tmp_path / "catalogues", {"fr.po": FRENCH})
    monkeypatch.setitem(i18n.LANGUAGES, "fr", i18n.find_languages(folder)["fr"])
    catalogue = i18n._catalogue
    monkeypatch.setattr(
        i18n,
        "_catalogue",
        lambda at, code: catalogue(folder if (at, code) == (i18n._FOLDER, "fr") else at, code),
    )
    assert i18n.locale_language({"LANG": "fr_CA.UTF-8"}) == "fr"
    take(MATTHEWS | listing("correlación", "text-lab", "auc", "roc"))
    async with start() as session:
        await session.press("ctrl+l")
        await session.expect("Français")
        await session.press("ctrl+l")
        await session.expect("deux étapes, 1 question ")
        assert "ROC and AUC" in session.words
        assert learner.language == "fr"
        for item in course().values():
            session.app.open(item)
            await session.expect(item.lesson.numbered_title)
        await session.press("ctrl+l")
    assert i18n.language() == "en"
