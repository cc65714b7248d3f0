"""Finds a broken course or item out before a screen depends on it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from coursekit.course.contents import Item, Kind, course
from coursekit.course.manifest import Manifest, current_course, use_course
from coursekit.course.primers import links_of, offer_of
from coursekit.course.source import CourseError, blaming
from coursekit.i18n import _, by_preference, language, set_language

if TYPE_CHECKING:
    from coursekit.authoring.markup import Block


def switch_course(manifest: Manifest | None) -> None:
    """Use this course if all its words can be read, or raise CourseError and change nothing."""
    before = current_course()
    use_course(manifest)
    own = (item for item in course().values() if not item.folder.is_built_in)
    if error := next((error for item in own for error in reading_problems(item)), None):
        use_course(before)
        raise error


def reading_problems(item: Item) -> list[CourseError]:
    """In what the map, the search and the glossary ask of every item. This runs no Python."""
    problems: list[CourseError] = []
    present = language()
    try:
        for code in languages_to_try(item):
            set_language(code)
            problems += _caught(partial(_read_words, item), item)
    finally:
        set_language(present)
    return problems


def languages_to_try(item: Item) -> list[str]:
    """They show each of its pages. The first is the user's, so that messages are in it."""
    return [language(), *by_preference(item.folder.languages)[1:]]


def opening_problem(item: Item) -> CourseError | None:
    """Try the Python of an instructor's lab or exercise."""
    if item.folder.is_built_in or item.kind is Kind.LESSON:
        return None
    return next(_caught(partial(_run_python, item), item), None)


def task_blocks(item: Item) -> "list[Block]":
    from coursekit.authoring.markup import MarkupError, read_blocks

    page = item.folder.page()
    try:
        return list(read_blocks(page.body))
    except MarkupError as error:
        raise CourseError(page.path, page.body_line + error.lines_before, str(error)) from None


def _caught(attempt: Callable[[], object], item: Item) -> Iterator[CourseError]:
    try:
        with blaming(item.folder.path / ("lab.py" if item.kind is Kind.LAB else "cases.py")):
            attempt()
    except CourseError as error:
        yield error


def _read_words(item: Item) -> object:
    # A launch of the built-in course never comes here, and need not import these.
    from coursekit.course.concepts import read_concepts
    from coursekit.course.exercise import all_exercises
    from coursekit.course.glossary import terms_of

    words: list[object] = [item.title, item.summary]
    if item.kind is Kind.LESSON:
        words += [item.lesson.steps, terms_of(item.lesson, language()), read_concepts(item.lesson)]
        if item.is_optional:
            words += [links_of(item.lesson, table) for table in ("places", "findings")]
            words.append(offer_of(item.lesson))
    elif item.kind is Kind.EXERCISE:
        text = all_exercises()[item.id].text
        words += [text.starter, text.solution]
    return words


def _run_python(item: Item) -> object:
    # Both need numpy, which the course map does without.
    if item.kind is Kind.LAB:
        from coursekit.authoring.labs import LabState

        state = LabState(item.make_lab())
        if not (state.controls and state.lab.challenges()):
            message = _("A lab needs a control and a challenge.")
            raise CourseError(item.folder.path / "lab.py", 1, message)
        return state.view().panel
    from coursekit.course.exercise import all_exercises
    from coursekit.validation.exercise import require_gradable

    exercise = all_exercises()[item.id]
    require_gradable(exercise)
    return task_blocks(item), exercise.supplied
