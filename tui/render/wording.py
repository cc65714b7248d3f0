"""Phrases that the app and the command line share."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

from classroom.learner.home import log_error
from classroom.learner.record import Record
from coursekit.course.contents import Kind, Lesson, available_items, find_step
from coursekit.course.manifest import current_course
from coursekit.course.primers import offered_for
from coursekit.course.source import CourseError, located
from coursekit.i18n import _
from coursekit.text import command_line, printable

if TYPE_CHECKING:  # The map and the lessons start without the grader.
    from coursekit.grading.verdict import Verdict


def kind_name(kind: Kind) -> str:
    return {Kind.LESSON: _("Lesson"), Kind.LAB: _("Lab"), Kind.EXERCISE: _("Exercise")}[kind]


def lesson_name(lesson: Lesson) -> str:
    if lesson.is_primer:
        return _("Primer: {title}").format(title=lesson.title)
    return lesson.numbered_title


def record_warning(record: Record) -> str:
    if record.set_aside:
        notice = _(
            "The record of your progress was damaged, so a new one begins. The old one is {path}"
        )
        return notice.format(path=record.set_aside)
    warning = _("Progress is not being saved to {path}: {cause}.")
    return warning.format(path=record.path, cause=record.trouble)


def failure_notice(error: BaseException, home: Path) -> str:
    """In place of a traceback, for an error met while an instructor's course is in use."""
    root = current_course().root
    if found := error if isinstance(error, CourseError) else located(error, root):
        return found.for_learners()
    notice = _("The course or Clasifica met an error ({error}). To look for it: {command}")
    with contextlib.suppress(OSError):
        log_error(home)
    command = command_line("clasifica", "validate", str(root))
    return printable(notice.format(error=f"{type(error).__name__}: {error}", command=command))


def steps_to_revisit(verdict: "Verdict") -> list[str]:
    """A primer comes first, since the lesson takes for granted what it teaches."""
    return list(dict.fromkeys([*offered_for(verdict.findings)[:1], *verdict.lesson_steps]))


def revisit(verdict: "Verdict") -> list[str]:
    return [
        _("See “{lesson}”, step {number}: {step}").format(
            lesson=lesson_name(item.lesson) if item.is_optional else item.title,
            number=position + 1,
            step=item.lesson.steps[position].title,
        )
        for item, position in map(find_step, steps_to_revisit(verdict))
    ]


def verdict_text(verdict: "Verdict") -> str:
    parts = ["  ".join(f"{mark.glyph} {mark.name}" for mark in verdict.marks), verdict.message]
    if verdict.output:
        parts.append(_("It printed:") + "\n" + verdict.output)
    if places := revisit(verdict):
        parts.append("\n".join(places))
    return "\n\n".join(parts)


def place_name(address: str) -> str:
    """For an item's ID or `lesson/step`. Anything else is the course map."""
    item = available_items().get(address.partition("/")[0])
    if item is None:
        return _("Course map")
    if "/" not in address:
        return f"{item.lesson.numeral} {kind_name(item.kind)}: {item.title}".lstrip()
    position = find_step(address)[1]
    lesson = f"{item.lesson.number}." if item.lesson.number else f"{item.title}, "
    return f"{lesson}{position + 1} {item.lesson.steps[position].title}"
