"""Keeps an instructor's lab or picture open when its code fails at some setting."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from coursekit.authoring.labs import Challenge, Control, Interactive, Lab, Settings, View
from coursekit.course.contents import Item, Lesson
from coursekit.course.source import CourseError, blaming

if TYPE_CHECKING:
    from coursekit.authoring.charts import Panel


def guarded_picture(lesson: Lesson, name: str) -> "Panel | Interactive":
    picture = lesson.picture(name)
    if lesson.folder.is_built_in or not isinstance(picture, Interactive):
        return picture

    def view(value: float) -> tuple["Panel", str]:
        try:
            with blaming(lesson.folder.path / "figures.py"):
                panel, sentence = picture.view(value)
        except CourseError as error:
            return [], error.for_learners()
        return panel, sentence

    return replace(picture, view=view)


def guarded_lab(item: Item) -> Lab:
    return item.make_lab() if item.folder.is_built_in else _GuardedLab(item)


class _GuardedLab(Lab):
    def __init__(self, item: Item) -> None:
        self._lab, self._path = item.make_lab(), item.folder.path / "lab.py"

    def controls(self, settings: Settings) -> Sequence[Control]:
        try:
            with blaming(self._path):
                return self._lab.controls(settings)
        except CourseError:
            return self._lab.controls({})

    def view(self, settings: Settings) -> View:
        try:
            with blaming(self._path):
                return self._lab.view(settings)
        except CourseError as error:
            return View([], [], error.for_learners())

    def challenges(self) -> Sequence[Challenge]:
        return [replace(c, is_met=partial(self._is_met, c.is_met)) for c in self._lab.challenges()]

    def _is_met(self, is_met: Callable[[Settings], bool], settings: Settings) -> bool:
        try:
            with blaming(self._path):
                return is_met(settings)
        except CourseError:
            return False
