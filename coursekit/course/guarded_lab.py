"""Keeps an instructor's lab open when its code fails at some setting."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from coursekit.authoring.labs import Challenge, Control, Lab, Settings, View
from coursekit.course.contents import Item
from coursekit.course.source import CourseError, blaming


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
