"""The row of ticks and crosses, kept up to date by quiet checks while the learner pauses."""

import asyncio
from collections.abc import Callable

from textual import work
from textual.geometry import Size
from textual.strip import Strip
from textual.timer import Timer

from coursekit.course.exercise import Exercise
from coursekit.grading.attempt import Attempt
from coursekit.grading.verdict import Mark
from tui.widgets.feedback import mark_lines
from tui.widgets.page import Page

PAUSE_SECONDS = 0.7


class Marks(Page):
    def __init__(self, exercise: Exercise, start_quiet_check: Callable[[], Attempt]) -> None:
        super().__init__(self._draw_marks, id="marks")
        self._exercise, self._start_quiet_check = exercise, start_quiet_check
        self.states: list[bool | None] = [None] * len(exercise.text.groups)
        self._pause: Timer | None = None
        self._attempt: Attempt | None = None

    def on_unmount(self) -> None:
        self.cancel()

    def show(self, marks: tuple[Mark, ...]) -> None:
        self.states = [mark.passed for mark in marks]
        self.redraw()

    def check_after_pause(self) -> None:
        self.cancel()
        self._pause = self.set_timer(PAUSE_SECONDS, self._check_quietly)

    def postpone(self) -> None:
        """The learner is busy again, so a check that is due or running starts over."""
        if self._pause:
            self.check_after_pause()

    def cancel(self) -> None:
        if self._pause:
            self._pause.stop()
        if self._attempt:
            self._attempt.cancel()
        self._pause = self._attempt = None

    @work
    async def _check_quietly(self) -> None:
        attempt = self._attempt = self._start_quiet_check()
        marks = await asyncio.to_thread(attempt.marks)
        if attempt is self._attempt:
            self._pause = self._attempt = None
            self.show(marks)

    def _draw_marks(self, size: Size) -> list[Strip]:
        groups = zip(self._exercise.text.groups.values(), self.states, strict=True)
        return mark_lines([Mark(group.name, state) for group, state in groups], size.width)
