"""Every problem of a course's own items, in each language that they are written in."""

from collections.abc import Iterator

from classroom.courses.loading import languages_to_try, opening_problem, reading_problems
from coursekit.course.contents import OWN_DATA, Item, Kind, course
from coursekit.course.exercise import all_exercises
from coursekit.course.manifest import MANIFEST, Manifest, current_course, use_course
from coursekit.course.source import CourseError, blaming, line_of, read_text
from coursekit.i18n import _, language, set_language
from coursekit.sandbox.client import Sandbox
from coursekit.validation.exercise import exercise_problems
from tui.validation.drills import drill_problems
from tui.validation.exercises import link_problems, task_problems
from tui.validation.labs import lab_problems
from tui.validation.lessons import glossary_problems, lesson_problems, translation_problems
from tui.validation.primers import primer_problems


def course_problems(manifest: Manifest, sandbox: Sandbox) -> list[CourseError]:
    """The built-in items that an instructor's course lists are not checked again."""
    before = current_course()
    use_course(manifest)
    try:
        own = {entry.id for entry in manifest.own.values()}
        found = list(_unlisted(manifest))
        for item in course().values():
            if item.id in own:
                found += item_problems(item, sandbox)
    finally:
        use_course(before)
    return list({str(problem): problem for problem in found}.values())


def item_problems(item: Item, sandbox: Sandbox) -> list[CourseError]:
    """A check that the item breaks is reported, and the next one still runs."""
    if problems := reading_problems(item):
        return problems
    if problem := opening_problem(item):
        return [problem]
    present = language()
    try:
        for code, check in list(_checks(item, sandbox)):
            set_language(code)
            try:
                with blaming(item.folder.page().path):
                    problems.extend(check)
            except CourseError as error:
                problems.append(error)
    finally:
        set_language(present)
    return problems


def _checks(item: Item, sandbox: Sandbox) -> Iterator[tuple[str, Iterator[CourseError]]]:
    """Each with the language to run it in."""
    if item.kind is Kind.LESSON:
        yield language(), translation_problems(item.lesson)
        if item.is_optional:
            yield language(), primer_problems(item.lesson)
    elif item.kind is Kind.EXERCISE:
        yield language(), exercise_problems(all_exercises()[item.id], sandbox)
        yield language(), link_problems(item)
    for code in languages_to_try(item):
        if item.kind is Kind.LESSON:
            yield code, lesson_problems(item.lesson, sandbox)
            yield code, glossary_problems(item.lesson)
            yield code, drill_problems(item.lesson)
        elif item.kind is Kind.EXERCISE:
            yield code, task_problems(item)
        elif item.id != OWN_DATA:
            yield code, lab_problems(item)


def _unlisted(manifest: Manifest) -> Iterator[CourseError]:
    """A folder that no learner can reach is most often one that its author forgot to list."""
    path, listed = manifest.root / MANIFEST, {entry.folder for entry in manifest.listed}
    for name, entry in manifest.own.items():
        if entry.folder not in listed and entry.kind is not Kind.LAB:
            message = _("“{name}” is not in `items`. List it, or begin its folder's name with _.")
            yield CourseError(path, line_of(read_text(path), "items"), message.format(name=name))
