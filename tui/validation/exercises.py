"""The checks of an exercise's links and formulas. Those of its code are in coursekit."""

from collections.abc import Iterator

from classroom.courses.loading import task_blocks
from coursekit.authoring.markup import Formula, Picture, Question
from coursekit.course.contents import Item
from coursekit.course.exercise import all_exercises
from coursekit.course.manifest import resolve
from coursekit.course.source import CourseError, line_of, read_text
from coursekit.i18n import _
from tui.validation.text import formula_faults, link_faults


def task_problems(item: Item) -> Iterator[CourseError]:
    page = item.folder.page()
    for block in task_blocks(item):
        if isinstance(block, Formula):
            yield from (page.error(fault, block.tex) for fault in formula_faults(block.tex))
        elif isinstance(block, Picture | Question):
            message = _("A task cannot have a plot or a question.")
            yield CourseError(page.path, page.body_line, message)


def link_problems(item: Item) -> Iterator[CourseError]:
    if "mistakes.py" in item.folder.files:
        path = item.folder.path / "mistakes.py"
        for mistake in all_exercises()[item.id].module("mistakes").MISTAKES:
            if address := mistake.lesson_step:
                for fault in link_faults(resolve(item.folder, address)):
                    yield CourseError(path, line_of(read_text(path), address), fault)
